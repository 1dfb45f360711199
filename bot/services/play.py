"""Each method plays on in a game, and commits before it returns the game to be shown."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.model.choice import Choice
from bot.model.game import Game
from bot.model.request import GameRef, Request
from bot.model.scene import Panel
from bot.services import gate, lifecycle
from bot.services.contest import Contests
from bot.services.gate import Needs
from bot.services.spectators import require_shareable
from bot.services.turn import Turn
from bot.storage.database import Database
from engine.message import _
from engine.moves import Pile

AfterMove: TypeAlias = Callable[[Game, Request], Awaitable[Game]]


class Play:
    def __init__(self, database: Database, contests: Contests, coach: AfterMove) -> None:
        self._database, self._contests, self._coach = database, contests, coach

    async def load(self, game_id: int) -> Game:
        """This is for the host's own use, and asks nobody's right to see the game."""
        return await gate.load(self._database, game_id)

    async def tap(self, game: GameRef, request: Request, pile: Pile) -> Game:
        return await self._take_turn(game, request, partial(Turn.tap, pile=pile))

    async def move(self, game: GameRef, request: Request, move: Choice) -> Game:
        return await self._take_turn(game, request, partial(Turn.play, choice=move))

    async def take_suggestion(self, game: GameRef, request: Request, move: Choice) -> Game:
        return await self._take_turn(game, request, partial(Turn.take_suggestion, choice=move))

    async def skip(self, game: GameRef, request: Request) -> Game:
        return await self._take_turn(game, request, Turn.skip)

    async def finish(self, game: GameRef, request: Request) -> Game:
        return await self._take_turn(game, request, Turn.finish)

    async def undo(self, game: GameRef, request: Request) -> Game:
        return await self._take_turn(game, request, Turn.undo)

    async def redo(self, game: GameRef, request: Request) -> Game:
        return await self._take_turn(game, request, Turn.redo)

    async def start_autoplay(self, game: GameRef, request: Request) -> Game:
        return await self._take_turn(game, request, Turn.start_autoplay, Needs.PLAYER)

    async def give_up(self, game: GameRef, request: Request) -> Game:
        async with (
            gate.acting(self._database, request, game, Needs.PLAYER) as stored,
            self._database.transaction() as transaction,
        ):
            return await lifecycle.give_up(transaction, stored, request.at)

    async def turn_menu(self, game: GameRef, request: Request, page: int) -> Game:
        async with gate.acting(self._database, request, game, Needs.SEAT) as stored:
            shown = replace(stored, scene=stored.scene._replace(menu_page=page))
            return await lifecycle.commit(self._database, stored, shown)

    async def open_panel(
        self, game: GameRef, request: Request, panel: Panel, *, aside: bool = False
    ) -> Game:
        """The panel is saved with the game, unless guests need the table's buttons meanwhile."""
        async with gate.acting(self._database, request, game, Needs.OPEN) as stored:
            if panel is Panel.CO_OP:
                require_shareable(stored)
            elif panel in (Panel.CONFIRM_COACH, Panel.CONFIRM_RESTART):
                lifecycle.require_unsealed(stored, request.at, _("That"))
            shown = replace(stored, scene=stored.scene._replace(panel=panel))
            covers_guests_buttons = stored.has_guests and panel is not Panel.PLAY
            if aside or covers_guests_buttons or stored.scene.panel is panel:
                return shown
            return await lifecycle.commit(self._database, stored, shown)

    async def _take_turn(
        self,
        ref: GameRef,
        request: Request,
        act: Callable[[Turn], Awaitable[Game]],
        needs: Needs = Needs.SEAT,
    ) -> Game:
        async with gate.acting(self._database, request, ref, needs) as before:
            after = await act(self._contests.of(before).turn(before, request))
        if after.coached and after.is_open and after.revision != before.revision:
            return await self._coach(after, request)
        return after
