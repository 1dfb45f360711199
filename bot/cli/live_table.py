"""Starts the web front end beside the chat one, if the settings ask for it."""

from contextlib import AbstractAsyncContextManager, nullcontext

from discord.utils import utcnow

from bot.client import SolitaireBot
from bot.model.clock import SECOND


def live_table(bot: SolitaireBot) -> AbstractAsyncContextManager[None]:
    if not bot.settings.web_port:
        return nullcontext()
    from web.server import serving  # A bot with no live table never loads it.

    return serving(bot.services, bot.settings, _now, lambda: bot.application_id)


def _now() -> int:
    return round(utcnow().timestamp() * SECOND)
