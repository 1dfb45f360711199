"""Draws tables in another process, which gives a busy bot a second core."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import NamedTuple

from bot.metrics import ERRORS
from bot.workers.process import WorkerProcess
from render.table import Frame, table_png

log = logging.getLogger(__name__)

BATCH = 6
"""Frames that arrive together share a trip, but few enough that the loop never waits for them."""
DRAW_SECONDS, START_SECONDS = 2, 30
REST_SECONDS = 60
"""After a failure, before another process is tried."""


class _Batch(NamedTuple):
    frames: list[Frame]
    pngs: asyncio.Task[list[bytes] | None]


class Painter:
    def __init__(self) -> None:
        self._process: WorkerProcess | None = None
        """Only once it has drawn something, so that nobody waits for it to start."""
        self._life: asyncio.Task[None] | None = None
        self._failed = asyncio.Event()
        self._filling: _Batch | None = None

    async def png(self, frame: Frame) -> bytes | None:
        """None if the process has yet to start, or has failed."""
        if self._process is None:
            if self._life is None or self._life.done():
                self._life = asyncio.create_task(self._live(frame))
            return None
        if self._filling is None or len(self._filling.frames) == BATCH:
            frames: list[Frame] = []
            self._filling = _Batch(frames, asyncio.create_task(self._send(self._process, frames)))
        batch, place = self._filling, len(self._filling.frames)
        batch.frames.append(frame)
        pngs = await asyncio.shield(batch.pngs)
        return pngs[place] if pngs else None

    async def close(self) -> None:
        if self._life:
            self._life.cancel()
            await asyncio.wait([self._life])

    async def _live(self, sample: Frame) -> None:
        self._failed.clear()
        process = WorkerProcess(niceness=0)
        try:
            if await self._send(process, [sample], START_SECONDS):
                self._process = process
                await self._failed.wait()
        finally:
            self._process = None
            process.kill()
            await asyncio.to_thread(process.shutdown)
        await asyncio.sleep(REST_SECONDS)

    async def _send(
        self, process: WorkerProcess, frames: list[Frame], seconds: float = DRAW_SECONDS
    ) -> list[bytes] | None:
        self._filling = None
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.get_running_loop().run_in_executor(process, _pngs, frames)
        except (BrokenExecutor, RuntimeError, OSError) as error:
            if not self._failed.is_set():
                log.warning("The painter failed, so the bot draws by itself for now: %r", error)
                ERRORS.labels("worker").inc()
                self._failed.set()
            return None


def _pngs(frames: Sequence[Frame]) -> list[bytes]:
    return list(map(table_png, frames))
