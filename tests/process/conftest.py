import pytest

from tests.support.loopback import TOKEN, LoopbackDiscord
from tests.support.process import BotProcess


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        yield bot
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
