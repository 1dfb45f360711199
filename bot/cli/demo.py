"""`demo` shows the real bot in SimCord's simulated Discord, in the browser."""

import asyncio
import logging
import socket
import webbrowser
from contextlib import suppress
from functools import partial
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
from bot.cli.typed_commands import BadCommand, parse_command
from bot.errors import HostError
from bot.gateway.client import SolitaireBot
from bot.gateway.suit_emojis import pictures
from bot.model.orders import Order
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
        raise HostError(
            "The demo needs Python 3.11 to 3.14, and an extra: "
            "in the checkout, pip install '.[demo]'."
        )
    import simcord

    from bot.cli import simulation

    start_logging(level=logging.WARNING)
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It grumbles at SimCord's image worker.
    with (
        TemporaryDirectory(prefix="solitaire-demo-") as folder,
        simulation.locales(lambda user_id: locale),
        simulation.forgetful_menus(),
        simulation.mended_page(),
        simulation.clicks_in_dms(),
    ):
        async with opened(str(Path(folder, "demo.db"))) as database:
            bot = SolitaireBot(_settings(), database)
            bot.tree.add_command(skip_commands(lambda seconds: env.backend.advance_clock(seconds)))
            with suppress(WorkerFailed):  # On a busy computer the first deal is then a random one.
                await bot.services.deal_pool.restock(Order(find_rules(draw=3)))
            environment = simcord.run(bot, check_errors=False, settle_timeout=45)
            try:
                async with environment as env, live_table(bot, env.now):
                    await _show(env, bot, port, no_browser, locale)
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo can't start ({error}). Try another --port.") from None


def _settings() -> Settings:
    """They are built without validation, so that no real setting reaches the demo."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    return Settings.model_construct(
        shard_count=1, web_url=f"http://127.0.0.1:{port}", web_port=port
    )


async def _show(
    env: "simcord.Env", bot: SolitaireBot, port: int | None, no_browser: bool, locale: str
) -> None:
    from bot.cli.simulation import patient_clicks, show_emojis

    guild = env.create_guild("Card Room", preferred_locale=locale)
    channel = guild.create_text_channel("solitaire")
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    admins = guild.create_role("Admins", permissions=powers)
    player = guild.add_member(env.create_user("player"), roles=[admins])
    others = [guild.add_member(env.create_user(name)) for name in ("watcher", "rival")]
    guild.create_role("League champion")
    # The bot uploads its emojis by itself. Out here the clock is not SimCord's, so a request made
    # from here would leave the limiter waiting for a moment that never comes.
    await env.settle()
    show_emojis(env, dict(pictures().values()))
    await player.slash(channel, "solitaire new", draw=3)

    stop = stop_signal()
    preview = env.preview(channel, viewers=[player, *others], layout="channel", port=port)
    async with preview, bot.services.deal_pool.restocking():
        print(f"Play at {preview.url}")
        print("/skip hour, day and week move the clock on. /go dm shows DMs, and /go comes back.")
        print("Ctrl-C stops the demo.", flush=True)
        if not no_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        run_typed = partial(_run_typed, bot, preview, channel, [player, *others])
        await _keep_time(env, preview, patient_clicks(preview, run_typed), stop)


async def _run_typed(
    bot: SolitaireBot,
    preview: "simcord.Preview",
    home: "simcord.ChannelHandle",
    members: "list[simcord.MemberActor]",
    typist: "simcord.MemberActor",
    text: str,
) -> str | None:
    """`/go #name` opens a thread, as its link does, and `/go dm` the DMs. `/go` comes back."""
    from simcord import SetupError

    from bot.cli.simulation import show_channel

    word, _space, wanted = text.strip().partition(" ")
    if word == "/go":
        places = {f"#{each.name}": each for each in home.threads} | {"dm": typist.user.dm_channel}
        show_channel(preview, places.get(wanted, home))
        return None
    known: dict[str, object] = {member.name: member for member in members}
    known[str(home.name)] = home
    try:
        name, options = parse_command(text, bot.tree, known)
        await typist.slash(preview.channel, name, **options)
    except (BadCommand, SetupError) as error:
        return f"⚠️ {error}"
    return None


async def _keep_time(
    env: "simcord.Env", preview: "simcord.Preview", turn: asyncio.Lock, stop: asyncio.Event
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
