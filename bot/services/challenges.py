"""Challenges: anyone may take on the deal of a won public game, whose id names the contest."""

from bot.errors import Refusal
from bot.model import kinds
from bot.model.counting import CHALLENGE_ROWS, Placings, in_order
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.terms import Practice, Status
from bot.model.view import view_of
from bot.services import gate
from bot.services.dealer import Dealer
from bot.services.gate import Needs
from bot.services.lifecycle import fresh_game, store_new_game
from bot.services.limits import Limits
from bot.storage import games, history, names, players
from bot.storage.database import Database, Reader
from engine.message import _


class Challenges:
    def __init__(self, database: Database, dealer: Dealer, limits: Limits) -> None:
        self._database, self._dealer, self._limits = database, dealer, limits

    async def take_on(self, game: GameRef, request: Request) -> Game:
        """The asker's attempt, begun now or as they left it. Practice if they know the deal."""
        won = await gate.admit(self._database, request, game, Needs.SIGHT)
        if not view_of(won, request.at).is_challenge:
            raise Refusal(_("Only a won public game can be taken on."))
        deal = await history.deal_of(self._database, won)
        async with self._database.transaction() as transaction:
            if not await games.hold(transaction, won.id):  # Two presses at once make one attempt.
                raise gate.no_such_game()
            earlier = await games.on_deck(transaction, request.user_id, deal.deck)
            if not earlier:
                self._limits.new_games.spend(request.user_id, request.at)
                attempt = fresh_game(request, won.rules, deal, kinds.CHALLENGE, won.id)
                await names.remember(transaction, request)
                return await store_new_game(transaction, attempt, deal)
        for begun in earlier:
            if begun.is_open and begun.contest_id == won.id:
                return begun
        return await self._dealer.practice(request, won.rules, deal, Practice.RETRY, private=True)


async def board_of(reader: Reader, game: Game) -> Placings | None:
    """For a finished game that set a challenge or took one on, once any attempt has a place."""
    won_id = game.contest_id if game.kind.board_under_table else game.id
    if won_id is None or not (game.kind.board_under_table or game.status is Status.WON):
        return None
    ended = [r for r in await players.results_in(reader, won_id) if r.status is not Status.OPEN]
    if not (attempts := in_order(ended)):
        return None
    set_by = [r for r in await players.result_of(reader, won_id) if r.is_clean_win]
    placed = in_order([*set_by, *attempts])
    people = {game.player_id}
    for live in (False, True):
        people |= set([r.player_id for r in placed if r.live == live][:CHALLENGE_ROWS])
    return Placings(placed, await names.of(reader, game.shown_in or game.guild_id, people))
