"""A member with a long history downloads it and erases it, on the real process."""

import asyncio
import gzip
import json
import signal
import time

import pytest

from bot.storage import personal_data
from bot.storage.schema import opened
from tests.process.test_discord import words
from tests.support.databases import stock_pool
from tests.support.loopback import GUILDS
from tests.support.process import ANSWER_SECONDS, BotProcess, Player, until
from tests.support.veteran import give_history

GAMES = 160


@pytest.fixture
async def bot(discord, tmp_path, sqlite_url):
    await stock_pool(sqlite_url)
    async with opened(sqlite_url) as database, database.transaction() as transaction:
        await give_history(transaction, 1, GUILDS[0], GAMES, int(time.time()) * 1000)
    async with BotProcess(discord, tmp_path, sqlite_url) as bot:
        yield bot
    assert "Traceback" not in bot.log


async def test_a_long_download_comes_in_parts_and_once_for_a_double_click(discord, bot):
    discord.upload_limit = 100_000
    player = Player(discord, 1)
    player.table = await player.command("privacy")
    first, second = [await player.send("Send my data") for _ in range(2)]
    assert "on its way" in words(await player.answer(second))
    await until(lambda: first.posts and "Your data" in first.posts[-1]["content"])
    assert len(discord.uploads) == len(first.posts) > 1
    assert max(map(len, discord.uploads.values())) <= discord.upload_limit
    member, *games = map(
        json.loads, gzip.decompress(b"".join(discord.uploads.values())).splitlines()
    )
    assert member["user_id"] == 1
    assert len({game["id"] for game in games if game["deck"]}) == len(games) == GAMES


async def test_an_erasure_that_a_kill_cut_short_is_finished_after_it(discord, bot):
    await bot.stop(signal.SIGKILL)
    async with opened(bot.url) as database:
        async with database.transaction() as transaction:
            await personal_data.ask_for_erasure(transaction, 1)
            await personal_data.erase_some(transaction, 1)
        left = "SELECT (SELECT COUNT(*) FROM games) + (SELECT COUNT(*) FROM erasures)"
        assert 1 < await database.value(left) < GAMES
        await bot.start()
        async with asyncio.timeout(ANSWER_SECONDS):
            while await database.value(left):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        assert not await database.fetch("SELECT * FROM standings")
