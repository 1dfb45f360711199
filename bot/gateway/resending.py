"""discord.py waits out every rate limit, and then sends the same request, wanted or not.

A request must not be cancelled while it waits. During a global limit, that would shut every later
one out until a restart. So it is left to wake, and aiohttp's tracing stops it as it sets off.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import aiohttp

T = TypeVar("T")

PATIENCE_SECONDS = 2.5


class Withdrawn(aiohttp.ClientError):
    """The request was no longer wanted when its turn came, and was not sent."""


@dataclass
class Attempts:
    is_wanted: Callable[["Attempts"], bool]
    in_doubt: bool = False
    """One was sent, and Discord has not said whether it took it."""


_governed: dict[asyncio.Task[object] | None, Attempts] = {}
"""It is kept by task, since a context variable would pass to the tasks that one starts."""


def install(trace: aiohttp.TraceConfig) -> None:
    async def on_start(*_: object) -> None:
        if attempts := _governed.get(asyncio.current_task()):
            if not attempts.is_wanted(attempts):
                raise Withdrawn("It was no longer wanted.")
            attempts.in_doubt = True

    async def on_end(
        _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if attempts := _governed.get(asyncio.current_task()):
            attempts.in_doubt = end.response.status >= 500

    trace.on_request_start.append(on_start)
    trace.on_request_end.append(on_end)


@contextmanager
def governed_by(attempts: Attempts) -> Iterator[None]:
    """Each try at a request in the block raises `Withdrawn` unless it is still wanted."""
    _governed[task := asyncio.current_task()] = attempts
    try:
        yield
    finally:
        del _governed[task]


def at_most_once() -> Attempts:
    """Guard a request that takes no nonce, which a second try could double."""
    return Attempts(lambda attempts: not attempts.in_doubt)


async def promptly(requests: Awaitable[T], seconds: float = PATIENCE_SECONDS) -> T:
    """Limit a wait that a member feels. On a TimeoutError, requests not yet sent never are."""
    is_wanted = True

    async def send() -> T:
        with governed_by(Attempts(lambda _: is_wanted)):
            return await requests

    task = asyncio.create_task(send())
    # Nobody may be waiting when it fails, and asyncio would log its exception as unread.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        is_wanted = False
    if not task.done():
        raise TimeoutError(f"It was given up after {seconds:g} s.")
    return task.result()
