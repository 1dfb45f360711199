"""In a rush a second process draws too. Whatever becomes of it, each table gets its own picture."""

import asyncio
import signal

import psutil
import pytest

from bot.services import studio as module
from bot.services.studio import Studio
from engine.deals import deal_from_code, opening
from engine.games import KLONDIKE
from engine.position import seen_by_player
from render.table import Frame, table_png

RULES = KLONDIKE[3]
FRAMES = [
    Frame(RULES, seen_by_player(opening(RULES, deal_from_code(RULES, str(number)).deck)))
    for number in range(module.RUSH)
]


def painters():
    return [p for p in psutil.Process().children() if "bot.services.painter" in p.cmdline()]


async def rush(studio):
    assert await asyncio.gather(*map(studio.png, FRAMES)) == list(map(table_png, FRAMES))


@pytest.fixture
async def studio():
    studio = Studio()
    yield studio
    await studio.close()
    assert not painters()


async def test_a_quiet_bot_starts_no_painter(studio):
    for frame in FRAMES:
        assert await studio.png(frame) == table_png(frame)
    assert not painters()


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
async def test_threads_take_over_from_a_painter_that_fails(studio, mishap, monkeypatch):
    in_threads = []
    monkeypatch.setattr(module, "table_png", lambda f: in_threads.append(f) or table_png(f))
    async with asyncio.timeout(20):
        await rush(studio)
        while in_threads:  # Until the painter is drawing them all.
            in_threads.clear()
            await rush(studio)
    [painter] = painters()
    painter.send_signal(mishap)
    await rush(studio)
    assert len(in_threads) == len(FRAMES)
