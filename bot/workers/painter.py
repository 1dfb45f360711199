"""Draws tables in another process, which gives a busy bot a second core.

Frames and pictures cross on a socket that the event loop reads itself. Through a process
pool's queues, each would wake two threads that compete with the loop for the GIL.
"""

import asyncio
import logging
import socket
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from bot.monitoring.metrics import ERRORS
from bot.workers import easel
from bot.workers.process import start_process
from engine.games import VARIANTS
from render.table import Frame

log = logging.getLogger(__name__)

START_SECONDS = 30
HANG_SECONDS = 1
"""A frame that is next in line at two looks this far apart means that the process has hung."""
REST_SECONDS = 60
"""After a failure, before another process is tried."""
_BUFFER_BYTES = 2**20
"""So that the painter draws on while the event loop is too busy to read."""


class _Line:
    """Our end of the socket. Pictures come back in the order that their frames went."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._waiting: deque[asyncio.Future[bytes | None]] = deque()

    def send(self, frame: Frame) -> asyncio.Future[bytes | None]:
        self._waiting.append(png := asyncio.get_running_loop().create_future())
        if not self._writer.is_closing():
            self._writer.write(easel.packed(frame))
        return png

    async def receive(self) -> None:
        length = int.from_bytes(await self._reader.readexactly(easel.LENGTH_BYTES))
        self._answer(await self._reader.readexactly(length))

    async def serve(self) -> None:
        """Until the process dies or hangs, which raises."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._watch())
            while True:
                await self.receive()

    def close(self) -> None:
        self._writer.close()
        while self._waiting:
            self._answer(None)

    def _answer(self, png: bytes | None) -> None:
        if not (oldest := self._waiting.popleft()).cancelled():
            oldest.set_result(png)

    async def _watch(self) -> None:
        while True:
            oldest = self._waiting[0] if self._waiting else None
            await asyncio.sleep(HANG_SECONDS)
            if self._waiting and self._waiting[0] is oldest:
                raise TimeoutError


class Painter:
    def __init__(self) -> None:
        self._line: _Line | None = None
        """Only once it has drawn something, so that nobody waits for the process to start."""
        self._life: asyncio.Task[None] | None = None

    async def png(self, frame: Frame) -> bytes | None:
        """None if the process has yet to start, has failed, or would not know the rules."""
        if VARIANTS.get(frame.rules.key) is not frame.rules:
            return None
        if self._line:
            return await self._line.send(frame)
        if self._life is None or self._life.done():
            self._life = asyncio.create_task(self._live(frame))
        return None

    async def close(self) -> None:
        if self._life:
            self._life.cancel()
            await asyncio.wait([self._life])

    async def _live(self, sample: Frame) -> None:
        try:
            async with _line_to_a_painter() as line:
                async with asyncio.timeout(START_SECONDS):
                    line.send(sample)
                    await line.receive()
                self._line = line
                try:
                    await line.serve()
                finally:
                    self._line = None
        except* (OSError, EOFError) as failure:
            cause = failure.exceptions[0]
            log.warning("The painter failed, so the bot draws by itself for now: %r", cause)
            ERRORS.labels("worker").inc()
        await asyncio.sleep(REST_SECONDS)


@asynccontextmanager
async def _line_to_a_painter() -> AsyncIterator[_Line]:
    ours, theirs = socket.socketpair()
    with theirs:  # With our copy closed, the process's death closes the line.
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES)
        process = start_process(partial(easel.paint, theirs))
    try:
        with closing(_Line(*await asyncio.open_connection(sock=ours))) as line:
            yield line
    finally:
        process.kill()
        await asyncio.to_thread(process.join)
