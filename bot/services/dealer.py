"""The dealer starts solo games, and makes room for them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from secrets import SystemRandom
from typing import TypeAlias
from weakref import WeakValueDictionary

from bot.errors import Refusal
from bot.model.clock import MINUTE, first_id
from bot.model.game import Game, view_of
from bot.model.orders import Order
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Practice
from bot.model.view import GameView
from bot.services import gate, lifecycle
from bot.services.deal_pool import DealPool
from bot.services.gate import Needs
from bot.services.limits import MAX_OPEN_GAMES, MAX_UNTOUCHED_TABLES, Limits
from bot.services.pasted_boards import require_fair
from bot.services.play import Play
from bot.storage import games, history, pars, passes, servers
from bot.storage.database import Database, Transaction
from bot.workers.renderer import Renderer
from engine.deals import Deal, deal_from_code, random_deal
from engine.grade import Grade
from engine.message import _, words_of
from engine.variant import Variant

UNTOUCHED_FOR = 10 * MINUTE
"""An untouched table counts against its player for this long."""
_Search: TypeAlias = Callable[[], Awaitable[tuple[Deal, Note | None]]]
"""It finds a deal, and any note that the new table should show."""
_Spare: TypeAlias = tuple[Game, Event]


class NoRoom(Refusal):
    """The player has too many games open, and each of them would be a loss to give up."""

    def __init__(self, open_games: list[GameView]) -> None:
        super().__init__(
            _(
                "You have {count} games open, all still in play. Give one up to deal another.",
                count=len(open_games),
            )
        )
        self.open_games = open_games


class Dealer:
    def __init__(
        self, database: Database, limits: Limits, renderer: Renderer, pool: DealPool, play: Play
    ) -> None:
        self._database, self._limits, self._renderer = database, limits, renderer
        self._pool, self._play = pool, play
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.searches_first = True
        """An empty pool then means a short search, before it means an unproven deal."""

    async def new_game(
        self, request: Request, rules: Variant, *, private: bool = False, winnable: bool = True
    ) -> Game:

        async def find() -> tuple[Deal, Note | None]:
            if winnable and (proven := await self._pool.take(rules, or_search=self.searches_first)):
                return proven, None
            return random_deal(rules, SystemRandom()), Note(Event.RANDOM_DEAL) if winnable else None

        return await self.start(request, rules, find, None, private=private)

    async def from_code(
        self, request: Request, rules: Variant, code: str, *, private: bool
    ) -> Game:
        try:
            deal = deal_from_code(rules, code)
        except ValueError as error:
            raise Refusal(words_of(error)) from None
        return await self.start(request, rules, deal, Practice.CHOSEN_DEAL, private=private)

    async def pasted(self, request: Request, rules: Variant, deal: Deal, *, private: bool) -> Game:
        await require_fair(self._database, request, rules, deal.start(rules))
        return await self.start(request, rules, deal, Practice.CHOSEN_DEAL, private=private)

    async def at_level(
        self, request: Request, rules: Variant, level: Grade, *, private: bool
    ) -> Game:
        """The game is practice, so that easy deals cannot buy a place on the boards."""

        async def find() -> tuple[Deal, None]:
            return await self._pool.demand(Order(rules, level)), None

        return await self.start(request, rules, find, Practice.CHOSEN_LEVEL, private=private)

    async def level_of(self, game: Game) -> Grade | None:
        par = await pars.of(self._database, game)
        return par.grade if par and game.practice is Practice.CHOSEN_LEVEL else None

    async def play_from(self, request: Request, game: GameRef, moves: int) -> Game:
        """Deal a practice game from where a finished game stood after so many moves."""
        old = await gate.admit(self._database, request, game, Needs.SIGHT)
        if old.is_open:
            raise Refusal(_("That game is still open. Undo goes back in it."))
        lifecycle.require_unsealed(old, request.at, _("A second try"))
        deal = await history.deal_of(self._database, old)
        played = (await history.moves_of(self._database, old.id))[:moves]
        rest = deal.solution[len(played) :] if deal.solution[: len(played)] == played else ()
        deal = replace(
            deal, code=None if played else deal.code, prelude=deal.prelude + played, solution=rest
        )
        if deal.start(old.rules).won:
            raise Refusal(_("That game was won, so there is nothing left to play."))
        return await self.start(request, old.rules, deal, Practice.RETRY, private=old.private)

    async def again(self, request: Request, game: GameRef) -> Game:
        """Deal a finished game again, or the asker's own open one, which is given up here."""
        old = await gate.admit(self._database, request, game, Needs.SIGHT)
        if old.is_open:
            await gate.admit(self._database, request, game, Needs.PLAYER)
        lifecycle.require_unsealed(old, request.at, _("A second try"))
        rules, deal = old.rules, await history.deal_of(self._database, old)
        if not old.is_open:
            return await self.start(request, rules, deal, Practice.RETRY, private=old.private)
        self._limits.new_games.spend(request)
        async with (
            gate.acting(self._database, request, game, Needs.PLAYER) as stored,
            self._database.transaction() as transaction,
        ):
            await lifecycle.give_up(transaction, stored, request.at)
            again = await _store(transaction, request, rules, deal, Practice.RETRY, old.private)
            await passes.lead_on(transaction, stored.id, again)
            return again

    async def start(
        self,
        request: Request,
        rules: Variant,
        source: Deal | _Search,
        practice: Practice | None,
        *,
        private: bool,
    ) -> Game:
        """A player's games are dealt one at a time, or several could take the last free place."""
        self._limits.new_games.spend(request)
        turn = self._turns.setdefault(request.user_id, asyncio.Lock())
        async with turn:
            spare = await self._find_room(request)
            note: Note | None = None
            if isinstance(source, Deal):
                deal = source
            else:
                (deal, note), request = await lifecycle.with_arrival(source(), request)
            if spare:  # It ends only now, so that a failed search leaves every game as it was.
                old, event = spare
                end = self._play.finish if event is Event.BANKED_WIN else self._play.give_up
                note = Note(event, variant=(await end(old, request)).rules.key)
            async with self._database.transaction() as transaction:
                return await _store(transaction, request, rules, deal, practice, private, note)

    async def _find_room(self, request: Request) -> _Spare | None:
        """Find a game that costs nothing to end, if one must. Contests take no room."""
        open_games = await games.open_games(self._database, request.user_id)
        stalest_first = [game for game in reversed(open_games) if not game.kind.is_contest]
        if len(stalest_first) < MAX_OPEN_GAMES:
            return None
        if not (spare := await self._renderer.in_thread(partial(_spare_game, stalest_first))):
            raise NoRoom([view_of(game, request.at) for game in stalest_first])
        return spare


def _spare_game(open_games: list[Game]) -> _Spare | None:
    for game in open_games:
        if not game.moves:
            return game, Event.DROPPED_UNTOUCHED
    for game in open_games:
        if game.rules.is_stuck(game.seen):
            return game, Event.DROPPED_DEAD_END
    for game in open_games:
        if game.rules.finishing_line(game.position):
            return game, Event.BANKED_WIN
    return None


async def _store(
    transaction: Transaction,
    request: Request,
    rules: Variant,
    deal: Deal,
    practice: Practice | None,
    private: bool,
    note: Note | None = None,
) -> Game:
    if not private and (reason := await _why_private(transaction, request)):
        # Discord labels a private message by itself, but nothing else tells of a game's end.
        private, note = True, note if note and note.variant else reason
    game = lifecycle.fresh_game(request, rules, deal)
    game = replace(game, private=private, practice=practice, scene=Scene(note or ""))
    return await lifecycle.store_new_game(transaction, request, game, deal)


async def _why_private(transaction: Transaction, request: Request) -> Note | None:
    server = await servers.load(transaction, request.guild_id)
    if not server.allows_public(request):
        return Note(Event.PRIVATE_HERE, number=server.public_channels[0])
    since = first_id(request.at - UNTOUCHED_FOR)
    untouched = await games.count_untouched(transaction, request, since)
    return Note(Event.TOO_MANY_TABLES) if untouched >= MAX_UNTOUCHED_TABLES else None
