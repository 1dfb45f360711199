"""The controls under More."""

from dataclasses import replace

from bot.game import Game, Panel, Seats
from bot.services.company import require_shareable
from bot.services.dealer import require_unsealed
from cogs.kit.answer import is_repeat, parsed
from cogs.kit.controls import Action, Control, button, parse_id, rows
from cogs.kit.reply import Reply
from cogs.kit.screen import Screen, mention
from cogs.kit.table_click import Needs, on_table, post_table
from cogs.screens.settings import picked_settings


@on_table(Action.PANEL, Needs.PLAYER)
async def open_panel(reply: Reply, game: Game, control: Control) -> Game:
    panel = parsed(Panel, control.argument)
    if panel is Panel.CO_OP:
        require_shareable(game)
    elif panel in (Panel.CONFIRM_COACH, Panel.CONFIRM_RESTART):
        require_unsealed(game, reply.request.at, "That")
    return await reply.services.play.show(game, game.scene._replace(panel=panel))


@on_table(Action.TABLE_SETTINGS, Needs.OWNERSHIP)
async def change_settings(reply: Reply, game: Game, _: Control) -> Game:
    settings = picked_settings(reply.values)
    await reply.services.shelf.set_settings(game.player_id, settings)
    return replace(game, settings=settings)


@on_table(Action.BRING_DOWN, Needs.OWNERSHIP)
async def bring_down(reply: Reply, game: Game, control: Control) -> None:
    if await is_repeat(reply, control):
        return
    game = await reply.services.play.show(game, game.scene._replace(panel=Panel.PLAY))
    again = button("Post it again", control._replace(argument="again"))
    heading = f"-# {mention(game.player_id)}'s table has moved down the channel."
    await reply.update(Screen(heading, body=list(rows([again]))))
    await post_table(reply, game)


@on_table(Action.GIVE_UP, Needs.PLAYER)
async def give_up(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.play.give_up(game, reply.request)


@on_table(Action.SUGGESTIONS, Needs.PLAYER)
async def switch_suggestions(reply: Reply, game: Game, control: Control) -> Game:
    return await reply.services.company.take_suggestions(game, control.argument == "on")


@on_table(Action.INVITE, Needs.PLAYER)
async def invite(reply: Reply, game: Game, _: Control) -> Game:
    guests = [parsed(parse_id, value) for value in reply.values]
    return await reply.services.company.set_seats(game, Seats.INVITED, guests)


@on_table(Action.SEATS, Needs.PLAYER)
async def set_seats(reply: Reply, game: Game, control: Control) -> Game:
    return await reply.services.company.set_seats(game, parsed(Seats, control.argument))


@on_table(Action.COACH, Needs.PLAYER)
async def coach(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.coach.advise(game, reply.request)


@on_table(Action.REWIND, Needs.PLAYER)
async def rewind(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.coach.rewind(game, reply.request)
