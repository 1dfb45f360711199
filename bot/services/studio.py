"""Where pictures are drawn: in threads and, in a rush, in a painter process as well.

Pillow gives up the GIL at every paste, so busy threads spend much of their time queueing for it.
A process does not, but costs 30 MB and more, so one is started only when frames begin to pile up.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from bot.metrics import ERRORS, RENDER_TIME
from bot.services import painter
from bot.services.children import child
from render.table import Frame, table_png

log = logging.getLogger(__name__)
T = TypeVar("T")

RUSH = 6
"""Frames being drawn at once that call for a painter."""
PAINTER_QUEUE = 32
PATIENCE_SECONDS = 1
REHIRE_SECONDS = 60


class Studio:
    def __init__(self) -> None:
        # Pillow lets go of the GIL while it compresses, so a second thread is worth having.
        self._threads = ThreadPoolExecutor(2, "render")
        self._in_threads = 0
        self._employment: asyncio.Task[None] | None = None
        self._orders: asyncio.StreamWriter | None = None
        self._awaited: deque[asyncio.Future[bytes]] = deque()

    async def close(self) -> None:
        if self._employment:
            self._employment.cancel()
            await asyncio.wait([self._employment])
        self._threads.shutdown(cancel_futures=True)

    async def off_loop(self, work: Callable[[], T]) -> T:
        """For work of a few milliseconds. Anything longer is for a worker process."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def png(self, frame: Frame) -> bytes:
        with RENDER_TIME.time():
            return await self._by_painter(frame) or await self._by_thread(frame)

    async def _by_painter(self, frame: Frame) -> bytes | None:
        """None if there is no painter, or it is busy, stuck or dead."""
        if self._orders and not self._orders.is_closing() and len(self._awaited) < PAINTER_QUEUE:
            self._orders.write(painter.order_for(frame))
            png: asyncio.Future[bytes] = asyncio.Future()
            self._awaited.append(png)
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await png
        return None

    async def _by_thread(self, frame: Frame) -> bytes:
        self._in_threads += 1
        if self._in_threads >= RUSH and (self._employment is None or self._employment.done()):
            self._employment = asyncio.create_task(self._employ_painter(frame))
        try:
            return await self.off_loop(lambda: table_png(frame))
        finally:
            self._in_threads -= 1

    async def _employ_painter(self, trial: Frame) -> None:
        try:
            async with child(painter.__name__) as (orders, pictures):
                orders.write(painter.order_for(trial))  # No player should wait for it to start.
                await _next_png(pictures)
                self._orders = orders
                while True:
                    png = await _next_png(pictures)
                    if not (awaited := self._awaited.popleft()).cancelled():
                        awaited.set_result(png)
        except (OSError, EOFError) as error:
            log.error("The painter stopped, so threads are drawing instead: %s", error)
            ERRORS.labels("worker").inc()
        finally:
            self._orders = None
            self._awaited.clear()
        await asyncio.sleep(REHIRE_SECONDS)


async def _next_png(pictures: asyncio.StreamReader) -> bytes:
    length = int.from_bytes(await pictures.readexactly(painter.LENGTH_BYTES))
    return await pictures.readexactly(length)
