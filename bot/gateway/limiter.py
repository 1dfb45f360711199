"""The limiter paces requests that no click asked for. Discord exempts answers to interactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from weakref import WeakValueDictionary

from bot.model.clock import SECOND
from bot.services.limits import Allowance

REQUESTS_A_SECOND = 25
"""This is half of Discord's limit for a whole bot, so that a burst on top still keeps under it."""
BURST = 20
MAX_AT_ONCE = 10
SLOT_SECONDS = 10
"""A request that waits out a rate limit for longer makes way, lest it stall every server."""


class Urgency(IntEnum):
    AWAITED = 0
    """A member is waiting to see it."""
    DUE = 1
    """Its time has come, as for the day's post."""
    TIDYING = 2
    """It corrects an old message."""


_AT_ONCE_IN_A_SERVER = {Urgency.AWAITED: 4, Urgency.DUE: 1, Urgency.TIDYING: 1}


class Limiter:
    """The most urgent request goes first. Few of a server's queue at once, so servers alternate."""

    def __init__(self, share: float = 1) -> None:
        """Processes that divide a bot's shards each have that `share` of its limit."""
        burst = max(1, round(BURST * share))
        self._rate = Allowance(burst, round(burst * SECOND / (REQUESTS_A_SECOND * share)), "")
        self._lanes: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._queue: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._in_flight: set[asyncio.Future[None]] = set()
        self._pause: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, guild_id: int, urgency: Urgency) -> AsyncIterator[None]:
        """Wait for the turn of the one request that the block makes."""
        loop, width = asyncio.get_running_loop(), _AT_ONCE_IN_A_SERVER[urgency]
        async with self._lanes.setdefault((guild_id, urgency), asyncio.Semaphore(width)):
            ticket, overdue = loop.create_future(), None
            heappush(self._queue, (urgency, next(self._arrivals), ticket))
            self._admit()
            try:
                await ticket
                overdue = loop.call_later(SLOT_SECONDS, self._make_way, ticket)
                yield
            finally:
                if overdue:
                    overdue.cancel()
                self._make_way(ticket)

    def _make_way(self, ticket: asyncio.Future[None]) -> None:
        self._in_flight.discard(ticket)
        self._admit()

    def _resume(self) -> None:
        self._pause = None
        self._admit()

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        while self._queue and len(self._in_flight) < MAX_AT_ONCE and not self._pause:
            if wait := self._rate.wait(None, round(loop.time() * SECOND)):
                self._pause = loop.call_later(wait / SECOND, self._resume)
            elif not (ticket := heappop(self._queue)[2]).cancelled():
                self._in_flight.add(ticket)
                ticket.set_result(None)
