"""`/solitaire rules` and `/solitaire settings`."""

from discord import app_commands

from bot.game import Game, Setting
from cogs.kit.answer import answers, on
from cogs.kit.controls import Action, Control
from cogs.kit.options import GAME_CHOICES
from cogs.kit.reply import Reply
from cogs.kit.table_click import Needs, on_table
from cogs.screens.rules import rules_screen
from cogs.screens.settings import picked_settings, settings_screen
from engine.games import find_rules
from engine.rules import Rules


@app_commands.command(description="Learn a game and the controls")
@app_commands.choices(game=GAME_CHOICES)
@app_commands.describe(game="Which solitaire (default: Klondike)")
@answers
async def rules(reply: Reply, game: str | None = None) -> None:
    await _teach(
        reply, find_rules(game), await reply.services.shelf.settings(reply.request.user_id)
    )


@on_table(Action.RULES, Needs.OWNERSHIP)
async def rules_button(reply: Reply, game: Game, _: Control) -> None:
    await _teach(reply, game.rules, game.settings)


async def _teach(reply: Reply, game: Rules, chosen: Setting) -> None:
    await reply.send(
        await reply.services.studio.off_loop(lambda: rules_screen(game, chosen)), private=True
    )


@app_commands.command(description="Guides, autoplay, the four-colour deck and text mode")
@app_commands.describe(
    guides="Green buttons on piles with a useful move",
    autoplay="Send cards home once they can't be needed",
    four_colour="Orange diamonds and blue clubs",
    text_mode="The table in words, with no picture",
)
@answers
async def settings(
    reply: Reply,
    guides: bool | None = None,
    autoplay: bool | None = None,
    four_colour: bool | None = None,
    text_mode: bool | None = None,
) -> None:
    shelf, user_id = reply.services.shelf, reply.request.user_id
    chosen = before = await shelf.settings(user_id)
    for setting, wanted in zip(Setting, (guides, autoplay, four_colour, text_mode), strict=True):
        if wanted is not None:
            chosen = chosen | setting if wanted else chosen & ~setting
    if chosen != before:
        await shelf.set_settings(user_id, chosen)
    await reply.send(settings_screen(chosen), private=True)


@on(Action.SETTINGS)
async def change_settings(reply: Reply, _: Control) -> None:
    chosen = picked_settings(reply.values)
    await reply.services.shelf.set_settings(reply.request.user_id, chosen)
    await reply.update(settings_screen(chosen))
