"""Decides where a picture is drawn: on the event loop, in a thread, or by the painter."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, perf_counter
from typing import TypeVar

from bot.monitoring.metrics import RENDER_TIME
from bot.workers.painter import Painter
from render.table import Frame, table_png

T = TypeVar("T")

RUSH = 3
"""Tables due at once."""
RUSH_SECONDS = 5


class Renderer:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "render")
        self._painter = Painter()
        self._drawing = 0
        self._rush_until = 0.0

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For work of a few milliseconds. Anything longer is for a worker process."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def png(self, frame: Frame) -> bytes:
        """A table takes 1 or 2 ms, mostly with the GIL, so a thread would only add its cost."""
        self._drawing += 1
        began = perf_counter()
        try:
            png = await self._painter.png(frame) if await self._is_rush() else None
            return png or table_png(frame)
        finally:
            self._drawing -= 1
            RENDER_TIME.observe(perf_counter() - began)

    async def picture(self, draw: Callable[[], bytes]) -> bytes:
        with RENDER_TIME.time():
            return await self.in_thread(draw)

    async def close(self) -> None:
        await self._painter.close()
        self._threads.shutdown(cancel_futures=True)

    async def _is_rush(self) -> bool:
        """A quiet bot never starts the painter."""
        if monotonic() >= self._rush_until:
            await asyncio.sleep(0)  # Lets any others that are due be counted.
        if self._drawing >= RUSH:
            self._rush_until = monotonic() + RUSH_SECONDS
        return monotonic() < self._rush_until
