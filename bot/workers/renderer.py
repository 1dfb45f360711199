"""Pictures are drawn on threads, since Pillow releases the GIL for most of the work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.monitoring.metrics import RENDER_TIME

T = TypeVar("T")


class Renderer:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "render")

    async def in_thread(self, work: Callable[[], T]) -> T:
        """This suits work of a few milliseconds. Anything longer is for a worker process."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def picture(self, draw: Callable[[], bytes]) -> bytes:
        with RENDER_TIME.time():
            return await self.in_thread(draw)

    async def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
