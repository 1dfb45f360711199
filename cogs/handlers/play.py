"""The controls that play a game."""

from bot.game import Game
from cogs.kit.answer import parsed
from cogs.kit.controls import Action, Control
from cogs.kit.reply import Reply
from cogs.kit.table_click import Needs, on_table
from cogs.screens.moves import parse_pick
from engine.moves import Move, parse_move, parse_pile


@on_table(Action.TAP, Needs.SEAT)
async def tap(reply: Reply, game: Game, control: Control) -> Game:
    return await reply.services.play.tap(game, reply.request, parsed(parse_pile, control.argument))


@on_table(Action.MOVE, Needs.SEAT)
@on_table(Action.TAKE_SUGGESTION, Needs.SEAT)
async def move(reply: Reply, game: Game, control: Control) -> Game:
    return await reply.services.play.move(game, reply.request, parsed(parse_move, control.argument))


@on_table(Action.MENU, Needs.SEAT)
async def pick(reply: Reply, game: Game, _: Control) -> Game:
    picked = parsed(parse_pick, "".join(reply.values))
    if isinstance(picked, Move):
        return await reply.services.play.move(game, reply.request, picked)
    return await reply.services.play.show(game, game.scene._replace(menu_page=picked))


@on_table(Action.SKIP, Needs.SEAT)
async def skip(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.play.skip(game, reply.request)


@on_table(Action.UNDO, Needs.SEAT)
async def undo(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.play.undo(game, reply.request)


@on_table(Action.HINT, Needs.SEAT)
async def hint(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.play.show(game, await reply.services.tables.hint(game))


@on_table(Action.FINISH, Needs.SEAT)
async def finish(reply: Reply, game: Game, _: Control) -> Game:
    return await reply.services.play.finish(game, reply.request)
