"""The outbox runs work that no answer waits for, one job at a time for each key.

A job is never cancelled for being slow: `resending.py` says why.
"""

import asyncio
from collections.abc import Hashable

from bot.gateway.failures import Job, run_logged

RETRY_SECONDS = (2, 10)


class Outbox:
    def __init__(self) -> None:
        self._next: dict[Hashable, Job] = {}
        self._later: dict[Hashable, tuple[Job, asyncio.TimerHandle]] = {}
        self._runners: dict[Hashable, asyncio.Task[None]] = {}

    def submit(self, key: Hashable, job: Job, *, after: float = 0) -> None:
        """It takes the place of a job with the same key that has yet to start."""
        self.withdraw(key)
        self._later[key] = job, asyncio.get_running_loop().call_later(after, self._release, key)
        if not after:
            self._release(key)

    def withdraw(self, key: Hashable) -> bool:
        """Drop a job that was put off and is not yet due. Return False if there is none."""
        if waiting := self._later.pop(key, None):
            waiting[1].cancel()
        return bool(waiting)

    def is_busy(self, key: Hashable) -> bool:
        return key in self._runners or key in self._later

    async def wait_for(self, key: Hashable, seconds: float) -> None:
        if runner := self._runners.get(key):
            await asyncio.wait([runner], timeout=seconds)

    async def drain(self) -> None:
        """Run everything now, even what was put off."""
        while self._runners or self._later:
            for key in list(self._later):
                self._release(key)
            await asyncio.wait(self._runners.values())

    def abandon(self) -> None:
        """Only a shutdown may call this."""
        for runner in self._runners.values():
            runner.cancel()
        for _, timer in self._later.values():
            timer.cancel()

    def _release(self, key: Hashable) -> None:
        self._next[key], timer = self._later.pop(key)
        timer.cancel()
        if key not in self._runners:
            self._runners[key] = asyncio.create_task(self._run_all(key))

    async def _run_all(self, key: Hashable) -> None:
        retries = iter(RETRY_SECONDS)
        try:
            while job := self._next.pop(key, None):
                if not await run_logged(job) and (wait := next(retries, None)):
                    self._next.setdefault(key, job)
                    await asyncio.sleep(wait)
        finally:
            del self._runners[key]
