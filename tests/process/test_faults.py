"""The real process runs on real sockets, while things go wrong."""

import asyncio
import os
import resource
import signal
import socket
import sqlite3
from contextlib import closing, suppress
from random import Random

import aiohttp
import psutil
import pytest

from tests.support.databases import stock_pool
from tests.support.loopback import GUILDS, Fault, LoopbackDiscord
from tests.support.process import (
    BotProcess,
    Player,
    audit,
    kill_during_play,
    reserved_port,
    until,
)


async def seat(discord, count, guild_id=GUILDS[0]):
    return [await Player(discord, guild_id + 10 + n, guild_id).deal() for n in range(count)]


async def test_sigkill_loses_no_answered_move(discord, bot):
    players, random = await seat(discord, 4), Random(1)
    for _ in range(3):
        await kill_during_play(bot, players, random)
    assert discord.calls["sync"] == 1


@pytest.mark.usefixtures("_fresh_interpreter")
async def test_sigterm_answers_the_clicks_in_flight(discord, bot):
    bot.forks = True  # For the restart, since it is the end of this process that is tested.
    assert await kill_during_play(bot, await seat(discord, 8), Random(1), signal.SIGTERM) == 0
    assert "permissions=274878008320" in bot.log


def is_a_search(child):
    """The bot's own children are Python's helpers. Searches come from one of those."""
    with suppress(psutil.NoSuchProcess):
        return len(child.parents()) > len(psutil.Process().parents()) + 2
    return False


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.usefixtures("_fresh_interpreter")
async def test_no_worker_outlives_the_bot(discord, tmp_path, signal_number):
    async with BotProcess(discord, tmp_path) as bot:  # Its pool is empty, so it starts searching.
        parent = psutil.Process(bot.process.pid)
        await until(lambda: any(map(is_a_search, parent.children(recursive=True))))
        workers = parent.children(recursive=True)
        await bot.stop(signal_number)
    assert "Traceback" not in bot.log
    _, alive = await asyncio.to_thread(psutil.wait_procs, workers, 3)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


async def test_a_dropped_gateway_resumes_at_the_configured_address(discord, bot):
    [player] = await seat(discord, 1)
    await discord.drop_gateway()
    await discord.connections(2)
    await player.press("Draw")
    assert (player.moves, discord.calls["resume"]) == (1, 1)


async def test_every_kind_of_bad_reply_leaves_one_move_and_a_working_table(discord, bot):
    [player] = await seat(discord, 1)
    faults = [
        Fault(429),
        Fault(500),
        Fault(502, applies=True),  # The retry then meets 40060.
        Fault(hang_up=True),
        Fault(lost=True),
        Fault(403, 50013),
        Fault(404, 10008),
    ]
    for played, fault in enumerate(faults, 1):
        discord.faults.append(fault)
        click = await player.send("Draw")
        player.table = await click.answered
        assert player.moves == played
    discord.faults.append(Fault(404, 10062))
    await player.send("Draw")
    await player.press("Draw")
    await player.press("Draw")
    assert (
        await audit(bot.url) == {player.user_id: player.moves} == {player.user_id: len(faults) + 2}
    )


class StallingDiscord(LoopbackDiscord):
    """It leaves the next answer hanging until `resume` is set."""

    resume = None

    async def _callback(self, request):
        if resume := self.resume:
            self.resume = None
            await resume.wait()
        return await super()._callback(request)


async def test_a_slow_discord_holds_up_no_other_game(tmp_path, sqlite_url):
    await stock_pool(sqlite_url)
    async with StallingDiscord() as discord, BotProcess(discord, tmp_path, sqlite_url) as bot:
        slow, quick = await seat(discord, 2)
        resume = discord.resume = asyncio.Event()
        stalled = await slow.send("Draw")
        await until(lambda: not discord.resume)
        queued = await slow.send("Draw")
        await quick.press("Draw")
        await until(lambda: queued.acknowledged)
        assert not stalled.answered.done()
        resume.set()
        await slow.answer(queued)
    assert discord.calls["webhook"] == 1  # It was deferred in time, and then edited.
    assert slow.moves == quick.moves == 1
    assert "Traceback" not in bot.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_disk_that_takes_no_more_is_explained_and_play_goes_on(discord, bot):
    [player] = await seat(discord, 1)
    _, ceiling = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (20_000, ceiling))
    assert "couldn't save" in (await player.press("Draw"))["content"]
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (ceiling, ceiling))
    await player.press("Draw")
    assert await audit(bot.url) == {player.user_id: 1}


@pytest.mark.usefixtures("_fresh_interpreter")
async def test_a_rejected_token_is_one_line(discord, tmp_path):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN="wrong")
    await bot.launch()
    assert await bot.process.wait() == 1
    assert (
        bot.log == "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page.\n"
    )


async def test_a_token_in_a_file_is_enough_and_an_unreadable_file_is_one_line(
    discord, tmp_path, sqlite_url
):
    await stock_pool(sqlite_url)
    bot, dotenv = BotProcess(discord, tmp_path, sqlite_url), tmp_path / ".env"
    dotenv.write_text(f"DISCORD_TOKEN={bot.settings.pop('DISCORD_TOKEN')}", "utf-16")
    async with bot:
        assert (await Player(discord, 1).deal()).moves == 0

    os.truncate(dotenv, 2**30)
    bot = BotProcess(discord, tmp_path)
    await bot.launch()
    assert await bot.process.wait() == 1
    assert bot.log.startswith(".env is over the limit")


@pytest.mark.usefixtures("_fresh_interpreter")
async def test_a_port_that_is_taken_is_one_line(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        bot = BotProcess(discord, tmp_path, METRICS_PORT=str(port))
        await bot.launch()
        assert await bot.process.wait() == 1
    [line] = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert line.startswith(f"Can't listen on 127.0.0.1:{port} (")
    assert line.endswith("Change METRICS_PORT or METRICS_HOST.")


@pytest.mark.long
async def test_metrics_count_and_a_locked_database_is_explained_to_player_and_host(
    discord, tmp_path, sqlite_url
):
    port = reserved_port()
    await stock_pool(sqlite_url)
    async with (
        BotProcess(discord, tmp_path, sqlite_url, METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
        asyncio.timeout(40),
    ):
        [player] = await seat(discord, 1)
        await player.press("Draw")
        while (await session.get("/health")).status != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        report = await (await session.get("/metrics")).text()
        with closing(sqlite3.connect(bot.url, isolation_level=None, timeout=10)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            assert "couldn't save" in (await player.press("Draw"))["content"]
            assert "database" in await (await session.get("/health")).text()
        assert (await session.get("/health")).status == 200
        await player.press("Draw")
        assert await audit(bot.url) == {player.user_id: 2}
    assert "Traceback" not in bot.log
    for line in (
        "click_seconds_count 1.0",
        "render_seconds_count",
        "open_games 1.0",
        "loop_lag",
        "pool_depth{",
        "errors",
    ):
        assert f"solitaire_{line}" in report
    assert "render_seconds_count 0.0" not in report


async def test_two_processes_share_postgres_and_one_is_killed(discord, tmp_path, postgres_url):
    first, second = (
        BotProcess(discord, tmp_path, postgres_url, SHARD_COUNT="2", SHARD_IDS=n) for n in "01"
    )
    try:
        await asyncio.gather(first.launch(), second.launch())  # Both try to migrate.
        await discord.connections(2)
        await stock_pool(postgres_url)
        here, [there] = await seat(discord, 3), await seat(discord, 1, GUILDS[1])
        twin = Player(discord, there.user_id)
        for played in range(1, 11):  # The same button, pressed on both processes at once.
            twin.table = dict(there.table)
            await asyncio.gather(there.press("Draw"), twin.press("Draw"))
            assert there.moves == twin.moves == played
        await kill_during_play(first, here, Random(1))
        await there.press("Draw")
        assert (await audit(postgres_url))[there.user_id] == 11
    finally:
        await asyncio.gather(first.stop(signal.SIGKILL), second.stop(signal.SIGKILL))
