"""This module decides which requests get in, and in what order those for one message go."""

import asyncio
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from bot.errors import Refusal
from bot.monitoring.metrics import ERRORS
from engine.message import _

MAX_IN_FLIGHT = 256
"""More would only make every one of them late."""
MAX_IN_LINE = 12


def _busy() -> Refusal:
    ERRORS.labels("busy").inc()
    return Refusal(_("The bot is busy, so nothing changed. Try again in a moment."))


class _Line:
    def __init__(self) -> None:
        self.places, self.turn = asyncio.Semaphore(MAX_IN_LINE), asyncio.Lock()


class Traffic:
    def __init__(self) -> None:
        self._in_flight: asyncio.Queue[None] = asyncio.Queue()
        self._closing = False
        self._lines: WeakValueDictionary[Hashable, _Line] = WeakValueDictionary()

    @contextmanager
    def admit(self) -> Iterator[None]:
        if self._closing:
            raise Refusal(_("The bot is restarting, so nothing changed. Try again in a moment."))
        if self._in_flight.qsize() >= MAX_IN_FLIGHT:
            raise _busy()
        self._in_flight.put_nowait(None)
        try:
            yield
        finally:
            self._in_flight.get_nowait()
            self._in_flight.task_done()

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        """Hold this from acting to answering, so that no older picture follows a newer one."""
        line = self._lines.setdefault(key, _Line())
        if line.places.locked():
            raise _busy()
        async with line.places, line.turn:
            yield

    async def wait_for(self, key: Hashable) -> None:
        """Let those who hold or await this turn go first. Waiting takes no place in the line."""
        if line := self._lines.get(key):
            async with line.turn:
                pass

    async def drain(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        await self._in_flight.join()
