"""A member takes on a challenge here, and its board is read."""

from bot.contests.challenge import store
from bot.contests.challenge.model import CHALLENGE, CHALLENGE_ROWS, ChallengeBoard, sets_challenge
from bot.errors import Refusal
from bot.model.counting import Placings
from bot.model.game import Game
from bot.model.kinds import SOLO
from bot.model.request import GameRef, Request
from bot.model.terms import Practice, Status
from bot.model.view import TableView
from bot.services import gate
from bot.services.contest import Contest
from bot.services.dealer import Dealer
from bot.services.gate import Needs
from bot.services.lifecycle import fresh_game, store_new_game
from bot.services.limits import Limits
from bot.storage import games, history, members
from bot.storage.database import Database
from engine.message import _


class Challenges(Contest):
    kinds = (CHALLENGE, SOLO)

    def __init__(self, database: Database, dealer: Dealer, limits: Limits) -> None:
        super().__init__(database)
        self._dealer, self._limits = dealer, limits

    async def take_on(self, game: GameRef, request: Request) -> Game:
        """Return the asker's attempt, begun now or as they left it, or practice at a known deal."""
        won = await gate.admit(self._database, request, game, Needs.SIGHT)
        if not sets_challenge(won):
            raise Refusal(_("Only a won public game can be taken on."))
        deal = await history.deal_of(self._database, won)
        async with self._database.transaction() as transaction:
            await games.hold(transaction, won.id)  # Two presses at once make one attempt.
            earlier = await games.on_deck(transaction, request.user_id, deal.deck)
            if not earlier:
                self._limits.new_games.spend(request)
                attempt = fresh_game(request, won.rules, deal, CHALLENGE, won.id)
                return await store_new_game(transaction, request, attempt, deal)
        for begun in earlier:
            if begun.is_open and begun.contest_id == won.id:
                return begun
        return await self._dealer.start(request, won.rules, deal, Practice.RETRY, private=True)

    async def board(self, won_id: int, guild_id: int | None, own_id: int = 0) -> Placings | None:
        if not (placed := await store.placed_in(self._database, won_id)):
            return None
        people = {own_id}
        for live in (False, True):
            people |= set([r.player_id for r in placed if r.live == live][:CHALLENGE_ROWS])
        return Placings(placed, await members.names_of(self._database, guild_id, people))

    async def dress(self, table: TableView, game: Game) -> TableView:
        if game.is_open or not (game.contest_id or game.status is Status.WON):
            return table
        where = game.shown_in or game.guild_id
        placings = await self.board(game.contest_id or game.id, where, game.player_id)
        return table._replace(extra=ChallengeBoard(placings)) if placings else table

    async def time_to_beat(self, game: Game) -> int | None:
        set_by = await store.win_that_set(self._database, game.contest_id or 0)
        return next((win.time_at_peak for win in set_by), None)
