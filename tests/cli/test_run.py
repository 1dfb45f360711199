"""`run` starts and gives up, against the loopback Discord."""

import asyncio
import gc
import logging
import threading
from time import monotonic

import discord as library
import pytest

from bot.cli import main, run
from bot.errors import HostError
from tests.support.databases import stock_pool
from tests.support.loopback import LoopbackDiscord
from tests.support.process import until


@pytest.fixture
async def discord(monkeypatch, sqlite_url):
    await stock_pool(sqlite_url)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(library.http.Route, "BASE", library.http.Route.BASE)  # To put it back.
    async with LoopbackDiscord() as discord:
        for name, value in discord.settings.items():
            monkeypatch.setenv(name, value)
        yield discord
    for thread in threading.enumerate():
        if thread.name.startswith("keep-alive"):  # discord.py leaves it for the exit to end.
            thread.stop()


async def pass_the_gateways_deadline(monkeypatch):
    """Put the event loop's clock forward, and let the timers that fall due run."""
    loop = asyncio.get_running_loop()
    real_time = loop.time
    monkeypatch.setattr(loop, "time", lambda: real_time() + run.GATEWAY_SECONDS)
    await asyncio.sleep(0.01)


async def test_a_dead_gateway_ends_in_advice_and_no_traceback(discord, monkeypatch, caplog):
    monkeypatch.setenv("DISCORD_GATEWAY_URL", discord.settings["DISCORD_GATEWAY_URL"] + "-gone")
    running = asyncio.create_task(run.run())
    await until(lambda: "WSServerHandshakeError: 404" in caplog.text)
    await pass_the_gateways_deadline(monkeypatch)
    with pytest.raises(HostError, match=r"gateway after 60 seconds.*DISCORD_GATEWAY_URL"):
        await running
    assert "Traceback" not in caplog.text


async def test_a_later_shard_waits_its_turn_and_then_stays(discord, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    stop = asyncio.Event()
    monkeypatch.setattr(run, "stop_signal", lambda: stop)
    monkeypatch.setattr(run, "IDENTIFY_SECONDS", 0.2)
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", "3")
    running = asyncio.create_task(run.run())
    await until(lambda: "has connected to Gateway" in caplog.text)
    await asyncio.sleep(0)  # The bot's listener hears of it next.
    await pass_the_gateways_deadline(monkeypatch)
    stop.set()
    await running
    waiting, connected = (
        next(record.created for record in caplog.records if words in record.getMessage())
        for words in ("shards before this one", "has connected to Gateway")
    )
    assert connected - waiting >= 0.6


def test_a_failed_start_can_pause_before_a_supervisor_tries_again(capsys):
    began = monotonic()
    assert main(["run", "--pause-on-failure", "0.3"]) == 1
    assert monotonic() - began >= 0.3
    assert capsys.readouterr().err.endswith("environment.\nExiting in 0.3 seconds.\n")
