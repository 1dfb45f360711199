import asyncio
import os
import signal
import time
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from bot.workers import pool as module
from bot.workers.pool import WorkerFailed, Workers
from engine.games import KLONDIKE


@pytest.fixture
async def warm():
    pool = Workers(slots=1, queue=1, warm=True)
    yield pool
    await pool.close()


async def test_a_search_has_a_low_priority_process_that_ends_with_it():
    pool = Workers(slots=1, queue=0)
    assert not psutil.pid_exists(await pool.run(os.getpid, 5))
    priority = partial(os.nice, 0)
    awaited, idle = await pool.run(priority, 5), await Workers(1, 0, idle=True).run(priority, 5)
    assert priority() < awaited < idle == 19


async def test_a_process_gets_no_secret_and_imports_nothing_from_the_folder(warm, monkeypatch):
    for name in ("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "database_url"):
        monkeypatch.setenv(name, "hush")
    Path("signal.py").write_text("raise SystemExit")
    before = dict(os.environ)
    assert "hush" not in psutil.Process(await warm.run(os.getpid, 5)).environ().values()
    assert dict(os.environ) == before


async def test_a_warm_process_is_kept_whatever_signals_the_terminal_sends(warm):
    pid = await warm.run(os.getpid, 5)
    os.kill(pid, signal.SIGINT)
    os.kill(pid, signal.SIGTERM)
    assert await warm.run(os.getpid, 5) == pid
    await warm.close()
    assert not psutil.pid_exists(pid)
    with pytest.raises(WorkerFailed):
        await warm.run(os.getpid, 5)


async def test_a_warm_process_that_died_while_idle_fails_no_job(warm):
    pid = await warm.run(os.getpid, 5)
    os.kill(pid, signal.SIGKILL)
    while psutil.pid_exists(pid):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert await warm.run(os.getpid, 5) != pid


async def test_declared_rules_cross_as_themselves(warm):
    assert await warm.run(partial(max, [KLONDIKE[3]]), 5) is KLONDIKE[3]
    house = replace(KLONDIKE[3], cells=1)
    assert (await warm.run(partial(copy, house), 5)).cells == 1


@pytest.mark.parametrize(
    "job",
    [partial(os._exit, 1), partial(time.sleep, 60), partial(int, "x")],
    ids=["crash", "hang", "bug"],
)
async def test_a_failed_worker_is_explained_and_replaced(warm, job, monkeypatch):
    pid = await warm.run(os.getpid, 5)
    with monkeypatch.context() as patch, pytest.raises(WorkerFailed, match="stopped short"):  # noqa: PT012
        patch.setattr(module, "GRACE_SECONDS", 0)
        await warm.run(job, 0.2)
    assert not psutil.pid_exists(pid)
    assert await warm.run(partial(abs, -1), 5) == 1


async def test_cancelling_stops_the_job(warm):
    pid = await warm.run(os.getpid, 5)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(warm.run(partial(time.sleep, 60), 60), 0.05)
    assert not psutil.pid_exists(pid)


async def test_the_queue_is_bounded(warm):
    results = await asyncio.gather(*(warm.run(int, 5) for _ in range(3)), return_exceptions=True)
    assert results[:2] == [0, 0]
    assert "busy" in str(results[2])
