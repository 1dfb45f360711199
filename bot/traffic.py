"""Which requests get in, and in what order those for one message go."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.errors import Refusal
from bot.metrics import ERRORS

MAX_WORKING = 64
"""Requests not yet handed to Discord. More would only make every one of them late."""
MAX_IN_FLIGHT = 1000
MAX_IN_LINE = 12


def _busy() -> Refusal:
    ERRORS.labels("busy").inc()
    return Refusal("The bot is busy, so nothing changed. Try again in a moment.")


class Traffic:
    def __init__(self) -> None:
        self._working: set[object] = set()
        self._in_flight = 0
        self._closing = False
        self._idle = asyncio.Event()
        self._idle.set()
        self._locks: dict[int, asyncio.Lock] = {}
        self._in_line: Counter[int] = Counter()

    @contextmanager
    def admit(self, request: object) -> Iterator[None]:
        if self._closing:
            raise Refusal("The bot is restarting, so nothing changed. Try again in a moment.")
        if len(self._working) >= MAX_WORKING or self._in_flight >= MAX_IN_FLIGHT:
            raise _busy()
        self._working.add(request)
        self._in_flight += 1
        self._idle.clear()
        try:
            yield
        finally:
            self.stand_aside(request)
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()

    def stand_aside(self, request: object) -> None:
        """A request that is only waiting, for Discord or its turn, keeps no other out."""
        self._working.discard(request)

    @asynccontextmanager
    async def turn(self, key: int, request: object = None) -> AsyncIterator[None]:
        """Hold from loading a game to showing it, so that no older picture follows a newer one."""
        if self._in_line[key] >= MAX_IN_LINE:
            raise _busy()
        lock = self._locks.setdefault(key, asyncio.Lock())
        if lock.locked():
            self.stand_aside(request)
        self._in_line[key] += 1
        try:
            async with lock:
                yield
        finally:
            self._in_line[key] -= 1
            if not self._in_line[key]:
                del self._in_line[key], self._locks[key]

    async def drain(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        await self._idle.wait()
