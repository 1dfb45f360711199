"""CPU-bound jobs run in other processes, away from the event loop.

Each job gets a low-priority process of its own, so it can be killed, and gives its memory back.
"""

import asyncio
import logging
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from enum import IntEnum
from typing import TypeVar

from bot.errors import Refusal
from bot.monitoring.metrics import ERRORS
from bot.workers.launch import Worker, start_worker
from bot.workers.memory import watching
from engine.message import _

log = logging.getLogger(__name__)
T = TypeVar("T")

GRACE_SECONDS = 10
"""A job may run this long past its own time limit before it is killed."""
PROBE_SECONDS = 4
_WAITERS = ThreadPoolExecutor(32, "waiter")
_has_failed = asyncio.Event()


class Priority(IntEnum):
    """Each value is a niceness, so every click comes before any job."""

    QUICK = 2
    """The job is part of a click."""
    SEARCH = 8
    IDLE = 19
    """On a busy machine it gets about 1% of a core, too little for a job that someone waits for."""


class WorkerFailed(Refusal):
    """The job could not be done, through no fault of the member's."""


async def run_in_process(job: Callable[[], T], niceness: int) -> T:
    """Cancelling this kills the process."""
    started: Future[Worker] = Future()
    try:
        return await asyncio.wrap_future(_WAITERS.submit(_run, job, niceness, started))
    except asyncio.CancelledError:
        started.add_done_callback(lambda _: started.result().kill())
        raise


def _run(job: Callable[[], T], niceness: int, started: Future[Worker]) -> T:
    with closing(start_worker()) as worker:
        started.set_result(worker)
        if sys.platform != "win32":
            worker.process.nice(min(worker.process.nice() + niceness, 19))
        worker.orders.write(pickle.dumps(job))
        worker.orders.flush()
        with watching(worker):
            result: T
            result, error = pickle.load(worker.answers)
    if error:
        raise error
    return result


async def can_start_workers() -> bool:
    """One is tried whenever a job has failed, until it works."""
    if _has_failed.is_set():
        with suppress(Exception):
            await asyncio.wait_for(run_in_process(int, Priority.QUICK), PROBE_SECONDS)
            _has_failed.clear()
    return not _has_failed.is_set()


class Workers:
    def __init__(self, slots: int, queue: int, priority: Priority = Priority.SEARCH) -> None:
        self._slots = asyncio.Semaphore(slots)
        self._room = slots + queue
        self._priority = priority
        self._closed = False
        self._deadlines: set[asyncio.Timeout] = set()

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Return the result of a picklable call that means to take `seconds` at most.

        Cancelling this stops the job.
        """
        if not self._room:
            raise WorkerFailed(_("The solver is busy with other players. Try again in a moment."))
        self._room -= 1
        try:
            async with self._slots:
                return await self._in_process(job, seconds + GRACE_SECONDS)
        except Exception as error:
            if not self._closed:
                is_bug = not isinstance(error, OSError | EOFError | MemoryError)
                log.error("A worker failed: %r", error, exc_info=is_bug)
                ERRORS.labels("worker").inc()
                _has_failed.set()
            sorry = _("The solver stopped short. Your game is safe: try again.")
            raise WorkerFailed(sorry) from error
        finally:
            self._room += 1

    async def close(self) -> None:
        """End every process. Jobs that are running or waiting fail."""
        self._closed = True
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    async def _in_process(self, job: Callable[[], T], seconds: float) -> T:
        if self._closed:
            raise ChildProcessError("The pool is closed.")
        async with asyncio.timeout(seconds) as deadline:
            self._deadlines.add(deadline)
            try:
                return await run_in_process(job, self._priority.value)
            finally:
                self._deadlines.remove(deadline)
