import pytest

from tests.support.databases import stock_pool
from tests.support.loopback import TOKEN, LoopbackDiscord
from tests.support.process import BotProcess


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path, sqlite_url):
    await stock_pool(sqlite_url)
    async with BotProcess(discord, tmp_path, sqlite_url) as bot:
        yield bot
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
