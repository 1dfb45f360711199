"""Work that writes to Discord with no interaction to answer: one job at a time for each message.

A job is never cancelled for being slow: `resending.py` says why.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import ExitStack, asynccontextmanager
from typing import TypeAlias

import aiohttp
import discord

from bot.errors import Refusal, StorageUnavailable
from bot.monitoring.metrics import ERRORS

log = logging.getLogger(__name__)
Job: TypeAlias = Callable[[], Awaitable[None]]

NETWORK_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""TimeoutError is an OSError."""
MAX_AT_ONCE = 10
"""Keeps a burst well under Discord's 50 requests a second."""
SLOT_SECONDS = 10
"""A job that waits out a rate limit for longer makes way, lest one channel stall every server."""
RETRY_SECONDS = (2, 10)


class Outbox:
    def __init__(self) -> None:
        self._next: dict[Hashable, tuple[Job, float]] = {}
        self._later: dict[Hashable, tuple[Job, asyncio.TimerHandle]] = {}
        self._senders: dict[Hashable, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(MAX_AT_ONCE)

    def submit(self, key: Hashable, job: Job, *, after: float = 0) -> None:
        """Takes the place of a job with the same key that has yet to start."""
        if key in self._later:
            self._later[key] = job, self._later[key][1]
        else:
            timer = asyncio.get_running_loop().call_later(after, self._release, key)
            self._later[key] = job, timer
        if not after:
            self._release(key)

    def withdraw(self, key: Hashable) -> bool:
        """Drop a job that was put off and is not yet due. False if there is none."""
        if waiting := self._later.pop(key, None):
            waiting[1].cancel()
        return bool(waiting)

    def is_busy(self, key: Hashable) -> bool:
        return key in self._senders or key in self._later

    async def drain(self) -> None:
        """Send everything now, even what was put off."""
        while self._senders or self._later:
            for key in list(self._later):
                self._release(key)
            await asyncio.wait(self._senders.values())

    def abandon(self) -> None:
        """For shutting down only."""
        for sender in self._senders.values():
            sender.cancel()
        for _, timer in self._later.values():
            timer.cancel()

    def _release(self, key: Hashable) -> None:
        job, timer = self._later.pop(key)
        timer.cancel()
        self._next[key] = job, 0
        if key not in self._senders:
            self._senders[key] = asyncio.create_task(self._send_all(key))

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        await self._slots.acquire()
        with ExitStack() as held:
            held.callback(self._slots.release)
            timer = asyncio.get_running_loop().call_later(SLOT_SECONDS, held.close)
            held.callback(timer.cancel)
            yield

    async def _send_all(self, key: Hashable) -> None:
        retries = iter(RETRY_SECONDS)
        try:
            while key in self._next:
                await asyncio.sleep(self._next[key][1])
                async with self._slot():
                    job, _ = self._next.pop(key)
                    if not await _is_settled(job) and (wait := next(retries, None)):
                        self._next.setdefault(key, (job, wait))
        finally:
            del self._senders[key]


async def _is_settled(job: Job) -> bool:
    """Run a job. False if another try might go better."""
    try:
        await job()
    except NETWORK_FAILURES as error:
        note_failure(error)
        return is_final(error)
    except (Refusal, StorageUnavailable) as error:
        log.warning("A message was put off: %s", error)
        return isinstance(error, Refusal)
    except Exception:
        ERRORS.labels("bug").inc()
        log.exception("Failed to write to a channel.")
    return True


def is_final(error: BaseException) -> bool:
    """Trying again would not help, and Discord counts the tries toward a ban."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def note_failure(error: BaseException) -> None:
    ERRORS.labels("discord").inc()
    log.warning("Discord did not take a request: %s", str(error) or type(error).__name__)
