"""The live table runs in real processes."""

import signal
import subprocess
import sys

import aiohttp

from engine.moves import DRAW
from tests.support.live import Client, LiveDiscord, Member, eventually, live_bot
from tests.support.loopback import Fault
from tests.support.process import audit


async def test_a_table_can_be_watched_before_discord_has_said_where_it_is(sqlite_url, tmp_path):
    async with LiveDiscord() as discord, live_bot(discord, tmp_path, sqlite_url) as bot:
        ann, bob = Member(discord, 1), Member(discord, 2)
        discord.faults.append(Fault(late=0.3))
        await ann.deal()
        assert (await bob.at(ann.table).link()).startswith(bot.web_url)

        await ann.press("More")
        await ann.press("Give up")
        await ann.press("Yes, give up")
        discord.faults.append(Fault(late=0.3))
        await ann.press("New game")
        assert (await bob.link()).startswith(bot.web_url)


async def test_two_processes_on_postgres_show_one_table(postgres_url, tmp_path):
    async with (
        LiveDiscord() as discord,
        LiveDiscord() as other_discord,
        live_bot(discord, tmp_path, postgres_url) as one,
        live_bot(other_discord, tmp_path, postgres_url) as other,
        aiohttp.ClientSession() as http,
    ):
        ann = await Member(discord, 1).deal()
        links = [await who.link() for who in (ann, Member(discord, 2).at(ann.table))]
        player = await Client(http, one.web_url).enter(links[0])
        watcher = await Client(http, other.web_url).enter(links[1])
        await player.sees(type="audience", count=1)

        await player.move(DRAW)
        assert (await watcher.sees(revision=1))["piles"] == player.table["piles"]
        await eventually(lambda: ann.moves == 1)
        await watcher.order("cheer")
        await player.sees(cheers=1)

        assert await one.stop(signal.SIGTERM) == 0
        assert (await player.until("closed"))["code"] == aiohttp.WSCloseCode.SERVICE_RESTART
        player = await Client(http, other.web_url).connect(player.session)
        assert await player.move(DRAW) is None
        assert await audit(postgres_url) == {1: 2}
        for secret in (links[0].partition("#")[2], player.session):
            assert secret not in one.log + other.log


def test_a_bot_with_no_web_settings_never_loads_the_package():
    script = """
import sys
import bot.cli.run, cogs.features
sys.exit("web" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
