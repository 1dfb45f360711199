"""This answers a table's controls. From someone with no seat, a press on a move is a vote."""

from collections.abc import Awaitable, Callable

from bot.model.choice import parse_choice
from bot.model.game import Game
from bot.model.request import Ref, Request
from bot.model.scene import Panel
from bot.model.terms import Seats
from bot.wiring import Services
from cogs.common.controls import Action
from cogs.common.feature import Feature
from cogs.common.press import Press
from cogs.posted.answers import reach_through
from cogs.table.answers import handles_on_table, repost_table
from cogs.table.menu import parse_pick
from cogs.table.more import MAX_GUESTS, side_screen
from engine.moves import parse_pile

EMOJI_CHECK_SECONDS = 3600
_PLAIN_ACTS: dict[Action, Callable[[Services], Callable[[Ref, Request], Awaitable[Game]]]] = {
    Action.SKIP: lambda services: services.play.skip,
    Action.UNDO: lambda services: services.play.undo,
    Action.REDO: lambda services: services.play.redo,
    Action.FINISH: lambda services: services.play.finish,
    Action.AUTOPLAY: lambda services: services.play.start_autoplay,
    Action.GIVE_UP: lambda services: services.play.give_up,
    Action.HINT: lambda services: services.play.hint,
    Action.COACH: lambda services: services.coach.advise,
}


class PlayCog(Feature):
    async def cog_load(self) -> None:
        self.every(EMOJI_CHECK_SECONDS, self.bot.suit_emojis.refresh)

    @handles_on_table(Action.TAP, vote=parse_pile)
    async def tap(self, press: Press) -> Game:
        return await press.services.play.tap(press.game, press.request, press.read(parse_pile))

    @handles_on_table(Action.MOVE, vote=parse_choice)
    async def move(self, press: Press) -> Game:
        return await press.services.play.move(press.game, press.request, press.read(parse_choice))

    @handles_on_table(Action.TAKE_SUGGESTION, vote=parse_choice)
    async def take_suggestion(self, press: Press) -> Game:
        choice = press.read(parse_choice)
        return await press.services.play.take_suggestion(press.game, press.request, choice)

    @handles_on_table(Action.MENU, vote=parse_pick)
    async def pick(self, press: Press) -> Game:
        picked = press.picked(parse_pick)
        if isinstance(picked, int):
            return await press.services.play.turn_menu(press.game, press.request, picked)
        return await press.services.play.move(press.game, press.request, picked)

    @handles_on_table(*_PLAIN_ACTS)
    async def act(self, press: Press) -> Game:
        act = _PLAIN_ACTS[press.control.action](press.services)
        return await act(press.game, press.request)

    @handles_on_table(Action.PANEL)
    async def open_panel(self, press: Press) -> Game | None:
        panel, aside = press.read(Panel), press.control.aside
        game = await press.services.play.open_panel(press.game, press.request, panel, aside=aside)
        if aside or panel is Panel.PLAY or not game.has_guests:
            return game
        await press.send(side_screen(await press.table(game)), private=True)
        return None

    @handles_on_table(Action.BRING_DOWN)
    async def bring_down(self, press: Press) -> None:
        game = await press.own_game()
        if await press.is_repeat():
            return
        if press.message_id == game.message_id:
            await reach_through(press, game.post)
        await repost_table(press, game)

    @handles_on_table(Action.SUGGESTIONS)
    async def switch_suggestions(self, press: Press) -> Game:
        wanted = press.argument == "on"
        return await press.services.spectators.take_suggestions(press.game, press.request, wanted)

    @handles_on_table(Action.SEATS, Action.INVITE)
    async def set_seats(self, press: Press) -> Game:
        seats = press.read(Seats) if press.argument else Seats.INVITED
        guests = press.ids[:MAX_GUESTS]
        return await press.services.spectators.set_seats(press.game, press.request, seats, guests)

    @handles_on_table(Action.REWIND)
    async def go_back(self, press: Press) -> Game:
        coach = press.services.coach
        act = coach.rewind if press.argument == "yes" else coach.go_back
        return await act(press.game, press.request)
