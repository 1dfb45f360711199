"""Runs CPU-bound jobs in other processes, away from the event loop.

A search gets a low-priority process of its own. That costs a tenth of a second, and in return it
gives all its memory back. A warm pool keeps its processes, for jobs that take no longer than that.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from bot.errors import Refusal
from bot.monitoring.metrics import ERRORS
from bot.workers.process import WorkerProcess
from engine.message import _

log = logging.getLogger(__name__)
T = TypeVar("T")

GRACE_SECONDS = 10
"""How long past its own time limit a job may run before it is killed."""
_WARM_NICENESS, _SEARCH_NICENESS = 2, 8
"""A player is waiting for these jobs, but every other player's click comes first."""
_IDLE_NICENESS = 19
"""On a busy machine it gets about 1% of a core, too little for a job that someone waits for."""


class WorkerFailed(Refusal):
    pass


class Workers:
    def __init__(self, slots: int, queue: int, *, warm: bool = False, idle: bool = False) -> None:
        self._slots = asyncio.Semaphore(slots)
        self._room = slots + queue
        self._warm = warm
        self._niceness = _IDLE_NICENESS if idle else _WARM_NICENESS if warm else _SEARCH_NICENESS
        self._closed = False
        self._processes: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """The result of a picklable call that means to take `seconds` at most.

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
                is_bug = not isinstance(error, OSError | BrokenExecutor | MemoryError)
                log.error("A worker failed: %r", error, exc_info=is_bug)
                ERRORS.labels("worker").inc()
            sorry = _("The solver stopped short. Your game is safe: try again.")
            raise WorkerFailed(sorry) from error
        finally:
            self._room += 1

    async def close(self) -> None:
        """Ends every process. Jobs that are running or waiting fail."""
        self._closed = True
        self._idle.clear()
        await asyncio.gather(*map(self._end, list(self._processes)))

    async def _in_process(self, job: Callable[[], T], seconds: float) -> T:
        process = await self._free_process()
        try:
            async with asyncio.timeout(seconds):
                result = await asyncio.get_running_loop().run_in_executor(process, job)
        except BaseException:
            await self._end(process)
            raise
        if self._warm:
            self._idle.append(process)
        else:
            await self._end(process)
        return result

    async def _free_process(self) -> WorkerProcess:
        while self._idle:
            if (process := self._idle.pop()).alive:
                return process
            await self._end(process)
        if self._closed:
            raise BrokenExecutor("The pool is closed.")
        process = WorkerProcess(self._niceness)
        self._processes.add(process)
        return process

    async def _end(self, process: WorkerProcess) -> None:
        """Even a healthy one is killed: freeing a search's objects one by one takes a while."""
        if process in self._processes:
            self._processes.remove(process)
            process.kill()
            await asyncio.to_thread(process.shutdown)
