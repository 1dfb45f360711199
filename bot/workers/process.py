"""Runs a job in a child process, which gets none of the bot's secrets and never outlives it."""

import asyncio
import copyreg
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import uuid4

from pebble import concurrent

from engine.games import VARIANTS
from engine.variant import Variant

T = TypeVar("T")

PRELOADED = [
    __name__,
    "bot.cli",
    "bot.workers.jobs",
    "engine.families",
    "render.replay",
]
"""Imported once by the fork server, so that a child starts in milliseconds."""
_HIDDEN = ("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "DATABASE_URL", "PGPASSWORD", "PYTHONSAFEPATH")
_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_CONTEXT.set_forkserver_preload(PRELOADED)
_STARTER = ThreadPoolExecutor(1, "starter")
"""Starting a process blocks, and changes the environment, so they start here one at a time."""
_WAITERS = ThreadPoolExecutor(32, "waiter")


async def run_in_process(job: Callable[[], T], niceness: int) -> T:
    """Cancelling this kills the process."""
    loop, name = asyncio.get_running_loop(), uuid4().hex
    try:
        running = await loop.run_in_executor(_STARTER, _start, name, job, niceness)
        return await loop.run_in_executor(_WAITERS, running.result)
    except asyncio.CancelledError:
        _STARTER.submit(_kill, name)
        raise


def _start(name: str, job: Callable[[], T], niceness: int) -> Future[T]:
    # pebble documents and reads `context`, though its type hints call it `mp_context`.
    in_a_process = concurrent.process(name=name, context=_CONTEXT)  # type: ignore[call-overload]
    with _child_environment():
        running: Future[T] = in_a_process(_work)(job, niceness)
    return running


def _kill(name: str) -> None:
    """Cancelling pebble's future instead would print a traceback if the job ended just then."""
    for child in multiprocessing.active_children():
        if child.name == name:
            child.kill()


@contextmanager
def _child_environment() -> Iterator[None]:
    """`multiprocessing` can only hand on our own environment, so that is changed for a moment."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper() in _HIDDEN}
    os.environ["PYTHONSAFEPATH"] = "1"  # A stray `random.py` in the folder must not be imported.
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]
        os.environ.update(hidden)


def _work(job: Callable[[], T], niceness: int) -> T:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Unlike pebble's handler, this works in C code.
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return job()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _declared(key: str) -> Variant:
    return VARIANTS[key]


def _by_key(rules: Variant) -> Any:
    """Rules are compared by identity, so a game's must come out of a pickle as themselves."""
    return (_declared, (rules.key,)) if VARIANTS.get(rules.key) is rules else rules.__reduce__()


for family in set(map(type, VARIANTS.values())):
    copyreg.pickle(family, _by_key)
