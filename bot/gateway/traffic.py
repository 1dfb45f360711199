"""Which requests get in, and in what order those for one message go."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.errors import Refusal
from bot.monitoring.metrics import ERRORS
from engine.message import _

MAX_WORKING = 128
"""Requests not yet handed to Discord. More would only make every one of them late."""
MAX_IN_FLIGHT = 1000
MAX_IN_LINE = 12

BUSY = _("The bot is busy, so nothing changed. Try again in a moment.")
TURNED_AWAY = ERRORS.labels("busy")


def busy() -> Refusal:
    TURNED_AWAY.inc()
    return Refusal(BUSY)


class Traffic:
    def __init__(self) -> None:
        self._working: set[object] = set()
        self._expected = 0
        self._in_flight = 0
        self._closing = False
        self._idle = asyncio.Event()
        self._idle.set()
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._in_line: Counter[Hashable] = Counter()

    @property
    def is_full(self) -> bool:
        return len(self._working) >= MAX_WORKING or self._in_flight >= MAX_IN_FLIGHT

    def expect_one(self) -> bool:
        """False if there is no room. A burst is read whole before any of it reaches `admit`."""
        if self.is_full or len(self._working) + self._expected >= MAX_WORKING:
            return False
        self._expected += 1
        asyncio.get_running_loop().call_soon(self._arrive)
        return True

    @contextmanager
    def admit(self, request: object) -> Iterator[None]:
        if self._closing:
            raise Refusal(_("The bot is restarting, so nothing changed. Try again in a moment."))
        if self.is_full:
            raise busy()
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
    async def turn(self, key: Hashable, request: object = None) -> AsyncIterator[None]:
        """Hold from acting to answering, so that no older picture follows a newer one."""
        if self._in_line[key] >= MAX_IN_LINE:
            raise busy()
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

    async def wait_for(self, key: Hashable, request: object) -> None:
        """Let those who hold or await this turn go first."""
        if key in self._locks:
            async with self.turn(key, request):
                pass

    async def drain(self) -> None:
        """Turn new requests away, and wait for those under way."""
        self._closing = True
        await self._idle.wait()

    def _arrive(self) -> None:
        self._expected -= 1
