"""`/solitaire rules`."""

from discord import app_commands

from bot.services.guide import example_of
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers
from cogs.kit.options import GAME_CHOICES
from cogs.kit.reply import Reply
from cogs.screens.rules import rules_screen
from engine.games import find_rules
from engine.message import _
from engine.rules import Rules


@app_commands.command(description=_("Learn a game and the controls"))
@app_commands.choices(game=GAME_CHOICES)
@app_commands.describe(game=_("Which solitaire (default: Klondike)"))
@answers
async def rules(reply: Reply, game: str | None = None) -> None:
    await _teach(reply, find_rules(game))


async def rules_button(reply: Reply, control: Control) -> None:
    await _teach(reply, (await reply.services.spectators.watch(control.game, reply.request)).rules)


async def _teach(reply: Reply, game: Rules) -> None:
    preferences = await reply.services.players.settings(reply.request.user_id)
    await reply.send(rules_screen(game, example_of(game), preferences), private=True)


COMMANDS: Commands = [rules]
CONTROLS: Controls = {Action.RULES: rules_button}
