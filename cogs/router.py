"""Sends every click, and every form that is filled in, to its handler.

This listens to all interactions instead of registering a `DynamicItem`. discord.py drops a click
without a word if its id fits no template or is no longer on the message, as the second of two
quick clicks may not be, and here every click must be answered.
"""

from collections.abc import Iterable
from functools import partial

import discord
from discord.ext import commands

from bot.monitoring.metrics import CLICK_TIME
from cogs.common.feature import Feature, answer
from cogs.common.press import Press
from cogs.common.reply import Interaction
from cogs.posted.answers import until_sent

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(commands.Cog):
    def __init__(self, features: Iterable[Feature]) -> None:
        self.handlers = {
            action: partial(method, feature)
            for feature in features
            for method in vars(type(feature)).values()
            for action in getattr(method, "actions", ())
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _ROUTED:
            with CLICK_TIME.time():
                press = Press(interaction)
                await answer(press, partial(self._route, press))

    async def _route(self, press: Press) -> None:
        await until_sent(press, press.subject)
        await self.handlers[press.control.action](press)
