"""Runs slow, CPU-bound jobs in low-priority processes, away from the event loop.

Each job gets a process of its own. That costs a tenth of a second, and in return a job can always
be killed, gives all its memory back, and leaves no broken worker for the next one.
"""

import asyncio
import logging
import pickle
from collections.abc import Callable
from typing import TypeVar

from bot.errors import Refusal
from bot.metrics import ERRORS
from bot.services.children import child

log = logging.getLogger(__name__)
T = TypeVar("T")

GRACE_SECONDS = 10
"""How long past its own time limit a job may run before it is killed."""


class WorkerFailed(Refusal):
    pass


class Workers:
    def __init__(self, slots: int, queue: int) -> None:
        self._slots = asyncio.Semaphore(slots)
        self._room = slots + queue

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """The result of a picklable call that means to take `seconds` at most."""
        if not self._room:
            raise WorkerFailed("The solver is busy with other players. Try again in a moment.")
        self._room -= 1
        try:
            async with self._slots:
                return await _in_process(job, seconds + GRACE_SECONDS)
        except (TimeoutError, OSError, EOFError, pickle.UnpicklingError) as error:
            log.error("A worker failed: %r", error)
            ERRORS.labels("worker").inc()
            raise WorkerFailed("The solver stopped short. Your game is safe: try again.") from error
        finally:
            self._room += 1


async def _in_process(job: Callable[[], T], seconds: float) -> T:
    async with child("bot.services.worker") as (jobs, results), asyncio.timeout(seconds):
        jobs.write(pickle.dumps(job))
        result: T = pickle.loads(await results.read())
        return result
