"""Runs a job in a child process, which never outlives the bot."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from bot.workers.launch import Worker, start_worker
from bot.workers.memory import MemoryWatch

T = TypeVar("T")

_WAITERS = ThreadPoolExecutor(32, "waiter")
_MEMORY = MemoryWatch()


async def run_in_process(job: Callable[[], T], niceness: int) -> T:
    """Cancelling this kills the process."""
    started: Future[Worker] = Future()
    try:
        return await asyncio.get_running_loop().run_in_executor(
            _WAITERS, _run, job, niceness, started
        )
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
        with _MEMORY.over(worker):
            result: T
            result, error = pickle.load(worker.answers)
    if error:
        raise error
    return result
