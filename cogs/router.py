"""Sends every click to its handler.

This listens to all interactions instead of registering a `DynamicItem`. discord.py drops a click
without a word if its id fits no template or is no longer on the message, as the second of two
quick clicks may not be, and here every click must be answered.
"""

import asyncio
from time import perf_counter
from typing import Any

import discord

from bot.gateway.client import SolitaireBot
from bot.gateway.outbox import NETWORK_FAILURES, note_failure
from bot.gateway.traffic import BUSY, MAX_IN_FLIGHT, TURNED_AWAY
from bot.monitoring.metrics import CLICK_TIME
from bot.text.language import language
from bot.wire import Json
from cogs.handlers import FOR_ADMINS, FOR_PLAYERS
from cogs.kit.controls import Control
from cogs.kit.dispatch import answer, parsed
from cogs.kit.reply import Interaction, Reply
from cogs.table import until_posted

HANDLERS = {
    action: handler
    for feature in (*FOR_PLAYERS, *FOR_ADMINS)
    for action, handler in feature.CONTROLS.items()
}


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        began = perf_counter()
        await answer(interaction, _route)
        CLICK_TIME.observe(perf_counter() - began)


async def _route(reply: Reply) -> None:
    data: Any = reply.interaction.data
    control = parsed(Control.parse, data["custom_id"])
    await until_posted(reply, control.subject)
    await HANDLERS[control.action](reply, control)


class _Doorman:
    """Says "busy" from the raw event, since parsing a click costs more than turning it away."""

    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        self._apologies: set[asyncio.Task[None]] = set()

    def turns_away(self, click: Json) -> bool:
        if self._bot.traffic.expect_one():
            return False
        TURNED_AWAY.inc()
        words = language(click.get("locale"))(BUSY)
        if len(self._apologies) < MAX_IN_FLIGHT:
            apology = asyncio.create_task(self._apologise(int(click["id"]), click["token"], words))
            self._apologies.add(apology)
            apology.add_done_callback(self._apologies.discard)
        return True

    async def _apologise(self, click_id: int, token: str, words: str) -> None:
        try:
            await self._bot.wire.tell(click_id, token, words)
        except NETWORK_FAILURES as error:
            note_failure(error)


async def setup(bot: SolitaireBot) -> None:
    bot.wire.screen_events(_Doorman(bot).turns_away)
    bot.add_listener(on_interaction)
