"""Each press on an open table is committed before the game is returned to be shown."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.model.choice import Choice, choice_of, facts_of_choice
from bot.model.game import Game
from bot.model.kinds import Help
from bot.model.request import GameRef, Request
from bot.model.scene import Event, Note, Panel, Scene
from bot.model.terms import Aids
from bot.model.view import Offer
from bot.services import gate, lifecycle
from bot.services.coach import Coach
from bot.services.contest import Contests
from bot.services.gate import Needs
from bot.services.spectators import require_shareable
from bot.services.tables import Tables
from bot.services.turn import Turn
from bot.storage.database import Database
from bot.workers.pool import Workers
from engine.advice import Advice
from engine.families import advise
from engine.message import _
from engine.moves import Pile
from render.marks import proposed_line

HINT_SECONDS = 3


class Play:
    def __init__(
        self, database: Database, workers: Workers, contests: Contests, tables: Tables, coach: Coach
    ) -> None:
        self._database, self._workers, self._contests = database, workers, contests
        self._tables, self._coach = tables, coach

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

    async def hint(self, game: GameRef, request: Request) -> Game:
        """Hint sees only what the player has seen, and the same hint twice counts once."""
        asked = await gate.admit(self._database, request, game, Needs.SEAT)
        if asked.kind.help is Help.SOLVER:
            return await self._coach.advise(game, request)
        if Offer.HINT not in (await self._tables.view(asked, request.at)).offers:
            return asked  # Its table says already that the game is stuck, or sure to be won.
        advice = await self._workers.run(partial(advise, asked.rules, asked.seen), HINT_SECONDS)
        async with gate.acting(self._database, request, game, Needs.SEAT) as stored:
            hinted = replace(stored, scene=_hinted_scene(stored, advice))
            if advice and hinted.scene.note != stored.scene.note:
                hinted = lifecycle.aided(hinted, Aids(hints=1))
            return await lifecycle.commit(self._database, stored, hinted)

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
            return await self._coach.follow(after, request)
        return after


def _hinted_scene(game: Game, advice: Advice | None) -> Scene:
    if advice is None:
        return game.scene.replaced_by(Note(Event.NO_HINT))
    rules, seen = game.rules, game.seen
    choice = choice_of(rules, seen, advice.line)
    note = Note(Event.HINT, facts_of_choice(rules, seen, choice), pile=advice.pile, why=advice.why)
    scene = game.scene.replaced_by(note, proposed_line(rules, seen, advice.line))
    return scene._replace(advice=choice)
