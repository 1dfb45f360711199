"""Decides which requests get in, and in what order those for one message go."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.errors import Refusal
from bot.monitoring.metrics import ERRORS
from engine.message import _

MAX_IN_FLIGHT = 256
"""More would only make every one of them late."""
MAX_IN_LINE = 12


def _busy() -> Refusal:
    ERRORS.labels("busy").inc()
    return Refusal(_("The bot is busy, so nothing changed. Try again in a moment."))


class Traffic:
    def __init__(self) -> None:
        self._in_flight = 0
        self._closing = False
        self._idle = asyncio.Event()
        self._idle.set()
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._in_line: Counter[Hashable] = Counter()

    @contextmanager
    def admit(self) -> Iterator[None]:
        if self._closing:
            raise Refusal(_("The bot is restarting, so nothing changed. Try again in a moment."))
        if self._in_flight >= MAX_IN_FLIGHT:
            raise _busy()
        self._in_flight += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        """Hold this from acting to answering, so that no older picture follows a newer one."""
        if self._in_line[key] >= MAX_IN_LINE:
            raise _busy()
        lock = self._locks.setdefault(key, asyncio.Lock())
        self._in_line[key] += 1
        try:
            async with lock:
                yield
        finally:
            self._in_line[key] -= 1
            if not self._in_line[key]:
                del self._in_line[key], self._locks[key]

    async def wait_for(self, key: Hashable) -> None:
        """Let those who hold or await this turn go first. Waiting takes no place in the line."""
        if lock := self._locks.get(key):
            async with lock:
                pass

    async def drain(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        await self._idle.wait()
