"""The controls under More."""

from bot.model.game import Game
from bot.model.scene import Panel
from bot.model.terms import Seats
from cogs.kit.controls import Action, Control, parse_id
from cogs.kit.dispatch import Commands, Controls, is_repeat, parsed
from cogs.kit.reply import Reply
from cogs.screens.more import MAX_GUESTS, side_screen
from cogs.screens.table import retired_screen
from cogs.table import on_table, post_table


async def open_panel(reply: Reply, control: Control) -> Game | None:
    services, request, panel = reply.services, reply.request, parsed(Panel, control.argument)
    game = await services.play.open_panel(control.game, request, panel, aside=control.aside)
    if control.aside or panel is Panel.PLAY or not game.has_guests:
        return game
    await reply.send(side_screen(await services.tables.view(game, request.at)), private=True)
    return None


async def bring_down(reply: Reply, control: Control) -> None:
    game = await reply.services.players.own_game(control.game, reply.request)
    if await is_repeat(reply, control):
        return
    reply.services.limits.allow_repost(game, reply.request)
    if reply.message_id == game.message_id:
        await reply.update(retired_screen(game.id, game.player_id))
        game = await reply.services.tables.note_message(game, game.channel_id, None)
    await post_table(reply, game)


async def give_up(reply: Reply, control: Control) -> Game:
    return await reply.services.play.give_up(control.game, reply.request)


async def switch_suggestions(reply: Reply, control: Control) -> Game:
    wanted = control.argument == "on"
    return await reply.services.spectators.take_suggestions(control.game, reply.request, wanted)


async def invite(reply: Reply, control: Control) -> Game:
    guests = [parsed(parse_id, value) for value in reply.values[:MAX_GUESTS]]
    return await reply.services.coop.set_seats(control.game, reply.request, Seats.INVITED, guests)


async def set_seats(reply: Reply, control: Control) -> Game:
    seats = parsed(Seats, control.argument)
    return await reply.services.coop.set_seats(control.game, reply.request, seats)


async def coach(reply: Reply, control: Control) -> Game:
    return await reply.services.coach.advise(control.game, reply.request)


async def go_back(reply: Reply, control: Control) -> Game:
    coach = reply.services.coach
    act = coach.rewind if control.argument == "yes" else coach.go_back
    return await act(control.game, reply.request)


COMMANDS: Commands = []
CONTROLS: Controls = {
    Action.PANEL: on_table(open_panel),
    Action.BRING_DOWN: on_table(bring_down),
    Action.GIVE_UP: on_table(give_up),
    Action.SUGGESTIONS: on_table(switch_suggestions),
    Action.INVITE: on_table(invite),
    Action.SEATS: on_table(set_seats),
    Action.COACH: on_table(coach),
    Action.REWIND: on_table(go_back),
}
