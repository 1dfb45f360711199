"""`run` keeps the bot, its deal pool and its optional ports going until told to stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress
from datetime import datetime
from pathlib import Path

from bot.errors import HostError
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import CLOCK
from bot.gateway.failures import explained_to_the_host
from bot.model.clock import SECOND
from bot.monitoring.endpoints import monitoring
from bot.monitoring.logs import start_logging
from bot.settings import load_settings
from bot.storage.schema import is_postgres, opened
from bot.storage.sqlite_file import only_bot_on
from bot.workers.memory import require_address_space

log = logging.getLogger(__name__)

GATEWAY_SECONDS = 60
IDENTIFY_SECONDS = 5
"""Discord takes one shard's login in this time, across all of a bot's processes."""


async def run() -> None:
    require_address_space()
    settings = load_settings()
    token = settings.require_token()
    start_logging(token)
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        if not is_postgres(settings.database_url):
            stack.enter_context(only_bot_on(Path(settings.database_url)))
        database = await stack.enter_async_context(opened(settings.database_url))
        bot = SolitaireBot(settings, database)
        if port := settings.metrics_port:
            await stack.enter_async_context(monitoring(bot, database, settings.metrics_host, port))
        async with bot, live_table(bot):
            tasks = [asyncio.create_task(work) for work in (_serve(bot, token), stop.wait())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for task in done:
            task.result()
    log.info("Stopped.")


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


def stop_signal() -> asyncio.Event:
    """Return an event that is set on SIGTERM or Ctrl-C."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the task instead.
            loop.add_signal_handler(number, stop.set)
    return stop


async def _serve(bot: SolitaireBot, token: str) -> None:
    with explained_to_the_host():
        await bot.login(token)
        gc.freeze()  # What start-up built lives for good, so collections need not walk it.
        async with bot.services.deal_pool.restocking():
            await _connect(bot)


async def _connect(bot: SolitaireBot) -> None:
    """discord.py spaces only its own shards' logins, and tries a dead gateway for ever."""
    if first_shard := min(bot.shard_ids or [0]):
        log.info("Waiting %d s for the shards before this one.", first_shard * IDENTIFY_SECONDS)
        await asyncio.sleep(first_shard * IDENTIFY_SECONDS)
    deadline = asyncio.timeout(GATEWAY_SECONDS)

    async def on_connect() -> None:
        bot.remove_listener(on_connect)
        deadline.reschedule(None)

    bot.add_listener(on_connect)
    try:
        async with deadline:
            await bot.connect()
    except TimeoutError:
        if not deadline.expired():
            raise
        raise HostError(
            f"Can't reach Discord's gateway after {GATEWAY_SECONDS} seconds. "
            "Check the network and DISCORD_GATEWAY_URL."
        ) from None
