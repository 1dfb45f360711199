"""Starts the web front end beside the chat one, if the settings ask for it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import datetime

from bot.gateway.client import SolitaireBot
from bot.gateway.clock import CLOCK
from bot.model.clock import SECOND


def live_table(
    bot: SolitaireBot, clock: Callable[[], datetime] = CLOCK.now
) -> AbstractAsyncContextManager[None]:
    """Its clock is Discord's, which times the moves made in chat. A simulation passes its own."""
    if not bot.settings.web_port:
        return nullcontext()
    from web.server import serving  # A bot with no live table never loads it.

    def now() -> int:
        return round(clock().timestamp() * SECOND)

    return serving(bot.services, bot.settings, now, lambda: bot.application_id)
