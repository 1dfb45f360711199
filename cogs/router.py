"""Sends every click, and every form that is filled in, to its handler.

This listens to all interactions instead of registering a `DynamicItem`. discord.py drops a click
without a word if its id fits no template or is no longer on the message, as the second of two
quick clicks may not be, and here every click must be answered.
"""

from collections.abc import Iterable
from typing import Any

import discord
from discord.ext import commands

from bot.monitoring.metrics import CLICK_TIME
from cogs.common.controls import Control
from cogs.common.dispatch import answer, parsed
from cogs.common.feature import Feature
from cogs.common.reply import Interaction, Reply
from cogs.posted.answers import until_sent

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(commands.Cog):
    def __init__(self, features: Iterable[Feature]) -> None:
        self.handlers = {
            action: handler
            for feature in features
            for action, handler in feature.handlers().items()
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _ROUTED:
            with CLICK_TIME.time():
                await answer(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        control = parsed(Control.parse, data["custom_id"])
        await until_sent(reply, control.subject)
        await self.handlers[control.action](reply, control)
