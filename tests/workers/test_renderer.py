import asyncio
import threading
from functools import partial

from bot.workers.renderer import Renderer
from engine.games import KLONDIKE
from engine.position import seen_by_player
from render.table import Frame, table_png
from tests.support.samples import wander


async def test_tables_drawn_at_once_each_get_their_own_picture_off_the_event_loop():
    frames = [Frame(KLONDIKE[3], seen_by_player(wander(KLONDIKE[3], n, 10))) for n in range(8)]
    renderer = Renderer()
    pictures = (renderer.picture(partial(table_png, frame)) for frame in frames)
    assert await asyncio.gather(*pictures) == list(map(table_png, frames))
    assert await renderer.in_thread(threading.get_ident) != threading.get_ident()
    await renderer.close()
