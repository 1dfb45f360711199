import asyncio

import psutil
import pytest

from bot.workers import renderer as module
from engine.deals import deal_from_code
from engine.games import KLONDIKE
from engine.moves import parse_move
from engine.position import seen_by_player
from render.table import Frame, proposed, table_png
from tests.support.process import until

RULES = KLONDIKE[3]
DEALS = [seen_by_player(deal_from_code(RULES, f"{n}").start(RULES)) for n in range(8)]
FRAMES = [Frame(RULES, seen) for seen in DEALS[1:]]
FRAMES.append(Frame(RULES, DEALS[0], proposed(parse_move("t7>f2")), ("Two", "lines"), True))


def painters():
    return [child for child in psutil.Process().children() if "spawn_main" in str(child.cmdline())]


@pytest.fixture
async def renderer():
    yield (renderer := module.Renderer())
    await renderer.close()
    assert not painters()


async def test_a_quiet_bot_starts_no_painter(renderer):
    for frame in FRAMES:
        assert await renderer.png(frame) == table_png(frame)
    assert not painters()


@pytest.mark.parametrize("mishap", [psutil.Process.kill, psutil.Process.suspend])
async def test_in_a_rush_each_table_gets_its_own_picture_whatever_befalls_the_painter(
    renderer, monkeypatch, caplog, mishap
):
    pictures, drawn_here = list(map(table_png, FRAMES)), []
    monkeypatch.setattr(module, "table_png", lambda f: drawn_here.append(f) or table_png(f))

    async def count_drawn_here():
        drawn_here.clear()
        assert await asyncio.gather(*map(renderer.png, FRAMES)) == pictures
        return len(drawn_here)

    async with asyncio.timeout(30):
        while await count_drawn_here():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    mishap(*painters())
    assert await count_drawn_here() == await count_drawn_here() == len(FRAMES)
    await until(lambda: caplog.text)
    assert caplog.text.count("The painter failed") == 1
