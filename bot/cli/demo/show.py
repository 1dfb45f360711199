"""`demo` shows the real bot in SimCord's simulated Discord, in the browser."""

import asyncio
import logging
import socket
import webbrowser
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

import discord
import simcord

from bot.cli.demo import simulation
from bot.cli.demo.skip import skip_commands
from bot.cli.demo.typed_commands import parse_command
from bot.cli.run import live_table, stop_signal
from bot.errors import HostError
from bot.gateway.client import SolitaireBot
from bot.gateway.suit_emojis import pictures
from bot.monitoring.logs import start_logging
from bot.settings import Settings
from bot.storage.schema import opened

TICK_SECONDS = 0.1
TICKS_A_SETTLE = 10


async def demo(port: int | None, no_browser: bool, language: str) -> None:
    start_logging(level=logging.WARNING)
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It grumbles at SimCord's image worker.
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host, web_port = spare.getsockname()
    settings = Settings(shard_count=1, web_url=f"http://{host}:{web_port}", web_port=web_port)
    with (
        TemporaryDirectory(prefix="solitaire-demo-") as folder,
        simulation.locales(lambda user_id: language),
        simulation.mended_page(),
    ):
        async with opened(str(Path(folder, "demo.db"))) as database:
            bot = SolitaireBot(settings, database)
            bot.tree.add_command(skip_commands(lambda seconds: env.backend.advance_clock(seconds)))
            environment = simcord.run(bot, check_errors=False, settle_timeout=45)
            try:
                async with environment as env, live_table(bot, env.now):
                    await _show(env, bot, port, no_browser, language)
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo can't start ({error}). Try another --port.") from None


async def _show(
    env: simcord.Env, bot: SolitaireBot, port: int | None, no_browser: bool, locale: str
) -> None:
    guild = env.create_guild("Card Room", preferred_locale=locale)
    channel = guild.create_text_channel("solitaire")
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    admins = guild.create_role("Admins", permissions=powers)
    members = [guild.add_member(env.create_user("player"), roles=[admins])]
    members += [guild.add_member(env.create_user(name)) for name in ("watcher", "rival")]
    guild.create_role("League champion")
    # The bot uploads its emojis by itself. Out here the clock is not SimCord's, so a request made
    # from here would leave the limiter waiting for a moment that never comes.
    await env.settle()
    simulation.show_emojis(env, dict(pictures().values()))
    await members[0].slash(channel, "solitaire new", draw=3)

    async def run_typed(typist: simcord.MemberActor, text: str) -> None:
        """`/go #name` opens a thread, as its link does, and `/go dm` the DMs. `/go` comes back."""
        word, _space, wanted = text.strip().partition(" ")
        if word == "/go":
            places = {f"#{each.name}": each for each in channel.threads}
            places["dm"] = typist.user.dm_channel
            simulation.show_channel(preview, places.get(wanted, channel))
        else:
            known = {member.name: member for member in members} | {"solitaire": channel}
            name, options = parse_command(text, bot.tree, known)
            await typist.slash(preview.channel, name, **options)

    stop = stop_signal()
    preview = env.preview(channel, viewers=members, layout="channel", port=port)
    async with preview, bot.services.deal_pool.restocking():
        print(f"Play at {preview.url}")
        print("/skip hour, day and week move the clock on. /go dm shows DMs, and /go comes back.")
        print("Ctrl-C stops the demo.", flush=True)
        if not no_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await _keep_time(env, preview, simulation.patient_clicks(preview, run_typed), stop)


async def _keep_time(
    env: simcord.Env, preview: simcord.Preview, turn: asyncio.Lock, stop: asyncio.Event
) -> None:
    """SimCord's clock stands still unless wound, and its page shows only what it is told of."""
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
