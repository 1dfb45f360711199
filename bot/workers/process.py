"""One child process, which gets none of the bot's secrets and never outlives it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from typing import Any

from engine.games import VARIANTS
from engine.rules import Rules

_SECRETS = ("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "DATABASE_URL", "PGPASSWORD")


class WorkerProcess(ProcessPoolExecutor):
    """A pool of one, because a pool that loses a process fails every job that it holds."""

    def __init__(self, niceness: int) -> None:
        with _child_environment():
            super().__init__(1, multiprocessing.get_context("spawn"), _settle_in, (niceness,))
            self.submit(int)  # The first job is what starts the process.
        # What follows is private to the executor, which has no way to kill before Python 3.14.
        [self._process] = self._processes.values()
        # With our copy of the child's end open, half a result would be waited on for ever.
        self._result_queue._writer.close()  # type: ignore[attr-defined]

    @property
    def alive(self) -> bool:
        # A timeout of zero would spin until the clock moved, and a simulated clock may not.
        return not wait([self._process.sentinel], timeout=-1)

    def kill(self) -> None:
        self._process.kill()


def start_process(work: Callable[[], None]) -> BaseProcess:
    """For one job with no end and no result. The caller kills it."""
    with _child_environment():
        process = multiprocessing.get_context("spawn").Process(target=_work, args=(work,))
        process.start()
    return process


def _work(work: Callable[[], None]) -> None:
    _settle_in(niceness=0)
    work()


@contextmanager
def _child_environment() -> Iterator[None]:
    """`multiprocessing` can only hand on our own environment, so that is changed for a moment."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper() in _SECRETS}
    os.environ["PYTHONSAFEPATH"] = "1"  # A stray `random.py` in the folder must not be imported.
    try:
        yield
    finally:
        os.environ.update(hidden)
        if not sys.flags.safe_path:
            del os.environ["PYTHONSAFEPATH"]


def _settle_in(niceness: int) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # These are the parent's to handle.
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _declared(key: str) -> Rules:
    return VARIANTS[key]


def _by_key(rules: Rules) -> Any:
    """Caches know rules by identity, so a copy would miss them all and then stay in them."""
    return (_declared, (rules.key,)) if VARIANTS.get(rules.key) is rules else rules.__reduce__()


ForkingPickler.register(Rules, _by_key)
