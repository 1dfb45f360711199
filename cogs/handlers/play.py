"""The controls that play a game. From someone with no seat, the same press is a vote."""

from bot.model.choice import Choice, parse_choice
from bot.model.game import Game
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, parsed
from cogs.kit.reply import Reply
from cogs.screens.moves import parse_pick
from cogs.table import on_table
from engine.moves import Pile, parse_pile


def _pile(reply: Reply, control: Control) -> Pile:
    return parsed(parse_pile, control.argument)


def _choice(reply: Reply, control: Control) -> Choice:
    return parsed(parse_choice, control.argument)


def _picked_choice(reply: Reply, control: Control) -> Choice | None:
    picked = parsed(parse_pick, "".join(reply.values))
    return None if isinstance(picked, int) else picked


async def tap(reply: Reply, control: Control) -> Game:
    return await reply.services.play.tap(control.game, reply.request, _pile(reply, control))


async def move(reply: Reply, control: Control) -> Game:
    return await reply.services.play.move(control.game, reply.request, _choice(reply, control))


async def take_suggestion(reply: Reply, control: Control) -> Game:
    choice = _choice(reply, control)
    return await reply.services.play.take_suggestion(control.game, reply.request, choice)


async def pick(reply: Reply, control: Control) -> Game:
    picked = parsed(parse_pick, "".join(reply.values))
    if isinstance(picked, int):
        return await reply.services.play.turn_menu(control.game, reply.request, picked)
    return await reply.services.play.move(control.game, reply.request, picked)


async def skip(reply: Reply, control: Control) -> Game:
    return await reply.services.play.skip(control.game, reply.request)


async def undo(reply: Reply, control: Control) -> Game:
    return await reply.services.play.undo(control.game, reply.request)


async def redo(reply: Reply, control: Control) -> Game:
    return await reply.services.play.redo(control.game, reply.request)


async def hint(reply: Reply, control: Control) -> Game:
    return await reply.services.hints.give(control.game, reply.request)


async def finish(reply: Reply, control: Control) -> Game:
    return await reply.services.play.finish(control.game, reply.request)


async def start_autoplay(reply: Reply, control: Control) -> Game:
    return await reply.services.play.start_autoplay(control.game, reply.request)


COMMANDS: Commands = []
CONTROLS: Controls = {
    Action.TAP: on_table(tap, vote=_pile),
    Action.MOVE: on_table(move, vote=_choice),
    Action.TAKE_SUGGESTION: on_table(take_suggestion, vote=_choice),
    Action.MENU: on_table(pick, vote=_picked_choice),
    Action.SKIP: on_table(skip),
    Action.UNDO: on_table(undo),
    Action.REDO: on_table(redo),
    Action.HINT: on_table(hint),
    Action.FINISH: on_table(finish),
    Action.AUTOPLAY: on_table(start_autoplay),
}
