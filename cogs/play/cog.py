"""This answers a table's controls. From someone with no seat, a press on a move is a vote."""

from bot.model.choice import Choice, parse_choice
from bot.model.game import Game
from bot.model.scene import Panel
from bot.model.terms import Seats
from cogs.common.controls import Action, Control, parse_id
from cogs.common.dispatch import is_repeat, parsed
from cogs.common.feature import Feature
from cogs.common.reply import Reply
from cogs.posted.answers import reach_through
from cogs.table.answers import handles_on_table, post_table
from cogs.table.menu import parse_pick
from cogs.table.more import MAX_GUESTS, side_screen
from engine.moves import Pile, parse_pile

EMOJI_CHECK_SECONDS = 3600


def _pile(reply: Reply, control: Control) -> Pile:
    return parsed(parse_pile, control.argument)


def _choice(reply: Reply, control: Control) -> Choice:
    return parsed(parse_choice, control.argument)


def _picked_choice(reply: Reply, control: Control) -> Choice | None:
    picked = parsed(parse_pick, "".join(reply.values))
    return None if isinstance(picked, int) else picked


class PlayCog(Feature):
    async def cog_load(self) -> None:
        self.every(EMOJI_CHECK_SECONDS, self.bot.suit_emojis.refresh)

    @handles_on_table(Action.TAP, vote=_pile)
    async def tap(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.tap(control.game, reply.request, _pile(reply, control))

    @handles_on_table(Action.MOVE, vote=_choice)
    async def move(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.move(control.game, reply.request, _choice(reply, control))

    @handles_on_table(Action.TAKE_SUGGESTION, vote=_choice)
    async def take_suggestion(self, reply: Reply, control: Control) -> Game:
        choice = _choice(reply, control)
        return await reply.services.play.take_suggestion(control.game, reply.request, choice)

    @handles_on_table(Action.MENU, vote=_picked_choice)
    async def pick(self, reply: Reply, control: Control) -> Game:
        picked = parsed(parse_pick, "".join(reply.values))
        if isinstance(picked, int):
            return await reply.services.play.turn_menu(control.game, reply.request, picked)
        return await reply.services.play.move(control.game, reply.request, picked)

    @handles_on_table(Action.SKIP)
    async def skip(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.skip(control.game, reply.request)

    @handles_on_table(Action.UNDO)
    async def undo(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.undo(control.game, reply.request)

    @handles_on_table(Action.REDO)
    async def redo(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.redo(control.game, reply.request)

    @handles_on_table(Action.HINT)
    async def hint(self, reply: Reply, control: Control) -> Game:
        return await reply.services.hints.give(control.game, reply.request)

    @handles_on_table(Action.FINISH)
    async def finish(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.finish(control.game, reply.request)

    @handles_on_table(Action.AUTOPLAY)
    async def start_autoplay(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.start_autoplay(control.game, reply.request)

    @handles_on_table(Action.PANEL)
    async def open_panel(self, reply: Reply, control: Control) -> Game | None:
        services, request, panel = reply.services, reply.request, parsed(Panel, control.argument)
        game = await services.play.open_panel(control.game, request, panel, aside=control.aside)
        if control.aside or panel is Panel.PLAY or not game.has_guests:
            return game
        await reply.send(side_screen(await services.tables.view(game, request.at)), private=True)
        return None

    @handles_on_table(Action.BRING_DOWN)
    async def bring_down(self, reply: Reply, control: Control) -> None:
        game = await reply.services.players.own_game(control.game, reply.request)
        if await is_repeat(reply, control):
            return
        reply.services.limits.allow_repost(game, reply.request)
        if reply.message_id == game.message_id:
            await reach_through(reply, game.post)
        await post_table(reply, game)

    @handles_on_table(Action.GIVE_UP)
    async def give_up(self, reply: Reply, control: Control) -> Game:
        return await reply.services.play.give_up(control.game, reply.request)

    @handles_on_table(Action.SUGGESTIONS)
    async def switch_suggestions(self, reply: Reply, control: Control) -> Game:
        wanted = control.argument == "on"
        return await reply.services.spectators.take_suggestions(control.game, reply.request, wanted)

    @handles_on_table(Action.INVITE)
    async def invite(self, reply: Reply, control: Control) -> Game:
        guests = [parsed(parse_id, value) for value in reply.values[:MAX_GUESTS]]
        return await reply.services.spectators.set_seats(
            control.game, reply.request, Seats.INVITED, guests
        )

    @handles_on_table(Action.SEATS)
    async def set_seats(self, reply: Reply, control: Control) -> Game:
        seats = parsed(Seats, control.argument)
        return await reply.services.spectators.set_seats(control.game, reply.request, seats)

    @handles_on_table(Action.COACH)
    async def coach(self, reply: Reply, control: Control) -> Game:
        return await reply.services.coach.advise(control.game, reply.request)

    @handles_on_table(Action.REWIND)
    async def go_back(self, reply: Reply, control: Control) -> Game:
        coach = reply.services.coach
        act = coach.rewind if control.argument == "yes" else coach.go_back
        return await act(control.game, reply.request)
