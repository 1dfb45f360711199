"""`/solitaire settings`, and the same menu under More."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.model.game import Game
from bot.model.preferences import Preference
from cogs.kit.controls import Action, Control
from cogs.kit.dispatch import Commands, Controls, answers, parsed
from cogs.kit.reply import Reply
from cogs.screens.preferences import WORDS, preferences_screen, switched
from cogs.table import on_table
from engine.message import _


@app_commands.command(description=_("Guides, autoplay, the four-colour deck and text mode"))
@app_commands.describe(
    **{str(each.name).lower(): meaning for each, (_name, meaning) in WORDS.items()}
)
@answers
async def settings(
    reply: Reply,
    guides: bool | None = None,
    autoplay: bool | None = None,
    four_colour: bool | None = None,
    text_mode: bool | None = None,
) -> None:
    wishes = dict(zip(Preference, (guides, autoplay, four_colour, text_mode), strict=True))
    on = Preference(sum(each.value for each, wish in wishes.items() if wish))
    off = Preference(sum(each.value for each, wish in wishes.items() if wish is False))
    chosen = await reply.services.players.switch(reply.request.user_id, on=on, off=off)
    await reply.send(preferences_screen(chosen), private=True)


async def _apply(reply: Reply, control: Control) -> Preference:
    on, off = parsed(partial(switched, values=reply.values), control.argument)
    return await reply.services.players.switch(reply.request.user_id, on=on, off=off)


async def change(reply: Reply, control: Control) -> None:
    await reply.update(preferences_screen(await _apply(reply, control)))


async def change_at_table(reply: Reply, control: Control) -> Game:
    game = await reply.services.players.own_game(control.game, reply.request)
    return replace(game, settings=await _apply(reply, control))


COMMANDS: Commands = [settings]
CONTROLS: Controls = {Action.SETTINGS: change, Action.TABLE_SETTINGS: on_table(change_at_table)}
