"""Sends every click to its handler.

This listens to all interactions instead of registering a `DynamicItem`. discord.py drops a click
without a word if its id fits no template or is no longer on the message, as the second of two
quick clicks may not be, and here every click must be answered.
"""

from importlib import import_module
from pkgutil import iter_modules
from time import perf_counter
from typing import Any

import discord

from bot.client import SolitaireBot
from bot.metrics import CLICK_TIME
from cogs import handlers
from cogs.kit.answer import HANDLERS, answer, parsed
from cogs.kit.controls import Control
from cogs.kit.reply import Interaction, Reply


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        began = perf_counter()
        await answer(interaction, _route)
        CLICK_TIME.observe(perf_counter() - began)


async def _route(reply: Reply) -> None:
    data: Any = reply.interaction.data
    control = parsed(Control.parse, data["custom_id"])
    await HANDLERS[control.action](reply, control)


async def setup(bot: SolitaireBot) -> None:
    for module in iter_modules(handlers.__path__):
        import_module(f"{handlers.__name__}.{module.name}")  # Each registers its own controls.
    bot.add_listener(on_interaction)
