"""`/solitaire rules` and the Rules buttons open a game's page."""

from discord import app_commands

from bot.services.guide import example_of
from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, parsed
from cogs.common.feature import Feature, handles
from cogs.common.options import GAME_CHOICES
from cogs.common.reply import Reply
from cogs.rules.screens import controls_screen, rules_screen
from engine.games import VARIANTS, find_rules
from engine.message import _
from engine.variant import Variant


class RulesCog(Feature):
    @app_commands.command(description=_("Learn a game and the controls"))
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.describe(game=_("Which solitaire (default: Klondike)"))
    @answers
    async def rules(self, reply: Reply, game: str | None = None) -> None:
        await _teach(reply, find_rules(game))

    @handles(Action.OPEN_RULES)
    async def rules_from_home(self, reply: Reply, control: Control) -> None:
        await _teach(reply, parsed(VARIANTS.__getitem__, control.argument))

    @handles(Action.RULES)
    async def rules_button(self, reply: Reply, control: Control) -> None:
        await _teach(
            reply, (await reply.services.spectators.watch(control.game, reply.request)).rules
        )

    @handles(Action.TURN_RULES)
    async def turn_page(self, reply: Reply, control: Control) -> None:
        """The control's subject is 1 for the controls, and 0 for the way back."""
        game = parsed(VARIANTS.__getitem__, control.argument)
        preferences = await reply.services.players.settings(reply.request.user_id)
        if control.subject:
            await reply.update(controls_screen(game, preferences))
        else:
            await reply.update(rules_screen(game, example_of(game), preferences))


async def _teach(reply: Reply, game: Variant) -> None:
    preferences = await reply.services.players.settings(reply.request.user_id)
    await reply.send(rules_screen(game, example_of(game), preferences), private=True)
