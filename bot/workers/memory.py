"""The bot and its workers are kept under 256 MB together, which is what a small host allows."""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil

from bot.errors import HostError
from bot.workers.launch import Worker

MB = 10**6
CEILING = 200 * MB
"""Once the bot and its workers pass this, the largest search is asked to wind up."""
LEAST_ROOM = 35 * MB
"""Workers may always have this much, or a bot in thousands of servers could never search."""
OVERSHOOT = 25 * MB
"""Once the workers are this far past their room, the largest is killed."""
SMALL_JOB = 10 * MB
"""Cutting short a job under this size, such as a puzzle's judge, would free next to nothing."""
LOOK_SECONDS = 0.05
_ADDRESS_SPACE_MB = 768
_WATCHER = ThreadPoolExecutor(1, "memory")
"""It has a thread of its own, so that a busy event loop cannot make it late."""
_watched: set[Worker] = set()


def require_address_space() -> None:
    """Each thread reserves far more than it uses, so under a low `ulimit -v` the bot would limp."""
    if sys.platform == "linux":
        limit = psutil.Process().rlimit(psutil.RLIMIT_AS)[0] // 2**20
        if 0 <= limit < _ADDRESS_SPACE_MB:
            raise HostError(
                f"Out of memory: `ulimit -v` allows {limit} MB of addresses, and the bot needs "
                f"{_ADDRESS_SPACE_MB} MB or more. Limit what it uses instead, as MemoryMax= does."
            )


@contextmanager
def watching(worker: Worker) -> Iterator[None]:
    _watched.add(worker)
    try:
        _WATCHER.submit(_watch)
        yield
    finally:
        _watched.remove(worker)


def _watch() -> None:
    while _watched:
        time.sleep(LOOK_SECONDS)
        if workers := list(_watched):
            with suppress(OSError):  # The bot may have no file descriptor to spare just now.
                _rein_in(workers)


def _rein_in(workers: list[Worker]) -> None:
    sizes = {worker: _size_of(worker) for worker in workers}
    room = max(CEILING - psutil.Process().memory_info().rss, LEAST_ROOM)
    excess, largest = sum(sizes.values()) - room, max(workers, key=sizes.__getitem__)
    if excess > OVERSHOOT:
        largest.kill()
    elif excess > 0 and sizes[largest] > SMALL_JOB:
        largest.wind_up()


def _size_of(worker: Worker) -> int:
    """Count only what it does not share. macOS tells that to root alone, and so has no limit."""
    try:
        return worker.process.memory_full_info().uss
    except psutil.Error:
        return 0
