"""`demo`: the real bot in SimCord's simulated Discord, in the browser."""

import asyncio
import logging
import socket
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import TYPE_CHECKING

import discord

from bot.cli.live_table import live_table
from bot.cli.run import stop_signal
from bot.cli.skip import skip_commands
from bot.errors import HostError
from bot.gateway.client import SolitaireBot
from bot.monitoring.logs import start_logging
from bot.settings import Settings
from bot.storage.schema import opened
from bot.workers.pool import WorkerFailed
from engine.games import find_rules

if TYPE_CHECKING:
    import simcord

TICK_SECONDS = 0.1
TICKS_A_SETTLE = 10


async def demo(port: int | None, no_browser: bool, locale: str = "en-GB") -> None:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise HostError("The demo needs an extra: in the checkout, pip install '.[demo]'.")
    import simcord

    from bot.cli import simulation

    start_logging(level=logging.WARNING)
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It grumbles at SimCord's image worker.
    with (
        TemporaryDirectory(prefix="solitaire-demo-") as folder,
        simulation.locales(lambda user_id: locale),
        simulation.forgetful_menus(),
    ):
        async with opened(str(Path(folder, "demo.db"))) as database:
            bot = SolitaireBot(_settings(), database)
            bot.tree.add_command(skip_commands(lambda seconds: env.backend.advance_clock(seconds)))
            with suppress(WorkerFailed):  # On a busy computer the first deal is then a random one.
                await bot.services.deal_pool.restock(find_rules(draw=3))
            environment = simcord.run(bot, check_errors=False, settle_timeout=45)
            try:
                async with environment as env, live_table(bot, env.now):
                    await _show(env, bot, port, no_browser, locale)
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo can't start ({error}). Try another --port.") from None


def _settings() -> Settings:
    """Built without validation, so that no real setting reaches the demo."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    return Settings.model_construct(
        shard_count=1, web_url=f"http://127.0.0.1:{port}", web_port=port
    )


async def _show(
    env: "simcord.Env", bot: SolitaireBot, port: int | None, no_browser: bool, locale: str
) -> None:
    guild = env.create_guild("Card Room", preferred_locale=locale)
    channel = guild.create_text_channel("solitaire")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    player = guild.add_member(env.create_user("player"), roles=[admins])
    others = [guild.add_member(env.create_user(name)) for name in ("watcher", "rival")]
    champion = guild.create_role("League champion")
    await bot.services.servers.set_up(
        guild.id,
        lambda server: server._replace(daily_channel_id=channel.id, league_role_id=champion.id),
    )
    await player.slash(channel, "solitaire new", draw=3)

    stop = stop_signal()
    preview = env.preview(channel, viewers=[player, *others], layout="channel", port=port)
    async with preview, bot.services.deal_pool.restocking():
        print(f"Play at {preview.url}")
        print("/skip day and /skip week move the clock on. Ctrl-C stops the demo.", flush=True)
        if not no_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await _keep_time(env, preview, stop)


async def _keep_time(env: "simcord.Env", preview: "simcord.Preview", stop: asyncio.Event) -> None:
    """SimCord's clock stands still unless wound, and its page shows only what it is told of."""
    from bot.cli.simulation import patient_clicks

    turn = patient_clicks(preview)
    last, published = time(), len(env.backend.http_requests)
    for tick in count():
        await asyncio.sleep(TICK_SECONDS)
        if stop.is_set():
            return
        env.backend.advance_clock(max(0, (now := time()) - last))
        last, preview.capture_time = now, env.now()
        if tick % TICKS_A_SETTLE == 0 and not turn.locked():  # A click runs the timers itself.
            async with turn:
                await env.settle()
                if (requests := len(env.backend.http_requests)) > published:
                    published = requests
                    await preview.refresh()
