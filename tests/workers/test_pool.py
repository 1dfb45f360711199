import asyncio
import os
import subprocess
import sys
import time
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path

import psutil
import pytest

from bot.workers import launch, memory
from bot.workers import pool as module
from bot.workers.jobs import budget_of
from bot.workers.pool import Priority, WorkerFailed, Workers
from engine.games import KLONDIKE
from tests.support.process import until


@pytest.fixture
async def pool():
    yield (pool := Workers(slots=1, queue=1, priority=Priority.QUICK))
    await pool.close()


async def hanging(pool, seconds, tmp_path):
    """Start a job that never ends, and return it with its process's id."""
    note = tmp_path / "pid"
    code = f"import os, time; os.symlink(str(os.getpid()), {str(note)!r}); time.sleep(60)"
    job = asyncio.create_task(pool.run(partial(exec, code), seconds))
    await until(note.is_symlink)
    return job, int(note.readlink().name)


async def test_a_job_has_a_process_that_ends_with_it(pool):
    pid = await pool.run(os.getpid, 5)
    await until(lambda: not psutil.pid_exists(pid))


async def test_the_less_anyone_waits_for_a_job_the_lower_its_priority():
    niceness = partial(os.nice, 0)
    pools = [Workers(1, 0, priority) for priority in Priority]
    expected = [min(niceness() + step, 19) for step in (2, 8, 19)]
    assert [await pool.run(niceness, 5) for pool in pools] == expected


def test_a_process_gets_no_secret_and_imports_nothing_from_the_folder():
    """It needs a new interpreter, since the fork server keeps its first environment."""
    program = """if True:
        import asyncio, functools, os
        from bot.workers.pool import Workers
        before = dict(os.environ)
        job = functools.partial(eval, "__import__('psutil').Process().environ()")
        print(asyncio.run(Workers(1, 0).run(job, 5)))
        assert dict(os.environ) == before"""
    Path("signal.py").write_text("raise SystemExit")
    secrets = dict.fromkeys(("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "database_url"), "hush")
    environment = os.environ | secrets | {"CONTACT": "public"}
    seen = subprocess.check_output([sys.executable, "-Pc", program], env=environment, text=True)
    assert "public" in seen
    assert "hush" not in seen


async def test_declared_rules_cross_as_themselves(pool):
    assert await pool.run(partial(max, [KLONDIKE[3]]), 5) is KLONDIKE[3]
    house = replace(KLONDIKE[3], cells=1)
    assert (await pool.run(partial(copy, house), 5)).cells == 1


@pytest.mark.parametrize("job", [partial(os._exit, 1), partial(int, "x")], ids=["crash", "bug"])
async def test_a_failed_job_is_explained_and_the_next_one_runs(pool, job):
    with pytest.raises(WorkerFailed, match="stopped short"):
        await pool.run(job, 5)
    assert await pool.run(partial(abs, -1), 5) == 1


async def test_a_job_past_its_time_is_ended(pool, monkeypatch):
    monkeypatch.setattr(module, "GRACE_SECONDS", 0)
    server = psutil.Process(await pool.run(os.getppid, 30))
    others = set(server.children())
    with pytest.raises(WorkerFailed, match="stopped short"):
        await pool.run(partial(time.sleep, 60), 0.2)
    await until(lambda: set(server.children()) <= others)


async def test_cancelling_stops_the_job(pool, tmp_path):
    job, pid = await hanging(pool, 60, tmp_path)
    job.cancel()
    await until(lambda: not psutil.pid_exists(pid))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
async def test_a_job_that_is_cancelled_as_it_ends_leaves_no_traceback(pool, tmp_path):
    job, pid = await hanging(pool, 60, tmp_path)
    job.cancel()
    await asyncio.wait([job])
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).kill()
    await until(lambda: not psutil.pid_exists(pid))
    assert await pool.run(int, 5) == 0


async def test_closing_fails_the_jobs_that_run_or_wait_and_ends_their_processes(pool, tmp_path):
    running, pid = await hanging(pool, 60, tmp_path)
    waiting = asyncio.create_task(pool.run(int, 5))
    await pool.close()
    for job in (running, waiting):
        with pytest.raises(WorkerFailed):
            await job
    await until(lambda: not psutil.pid_exists(pid))


async def test_the_queue_is_bounded(pool):
    results = await asyncio.gather(*(pool.run(int, 5) for _ in range(3)), return_exceptions=True)
    assert results[:2] == [0, 0]
    assert "busy" in str(results[2])


def hoarding(condition):
    """The job takes a megabyte every 20 ms, up to 150, and returns how many it took."""
    steps = "takewhile(lambda _: not sleep(0.02) and " + condition + ", range(150))"
    names = {"takewhile": takewhile, "sleep": time.sleep, "budget_of": budget_of}
    return partial(eval, f"len([b'x' * 10**6 for _ in {steps}])", names)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a worker's memory")
async def test_a_search_is_wound_up_when_memory_is_short_and_killed_if_it_goes_on(
    pool, monkeypatch
):
    monkeypatch.setattr(memory, "CEILING", 0)
    monkeypatch.setattr(memory, "LEAST_ROOM", 15 * memory.MB)
    assert 5 < await pool.run(hoarding("budget_of(60)()"), 60) < 40
    with pytest.raises(WorkerFailed, match="stopped short"):
        await pool.run(hoarding("True"), 60)


async def test_a_new_python_for_each_job_works_as_windows_needs(pool, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.start_worker", launch.spawn)
    assert await pool.run(partial(print, "A stray line."), 30) is None
    assert await pool.run(partial(max, [KLONDIKE[3]]), 30) is KLONDIKE[3]


async def test_no_process_outlives_a_bot_that_is_killed():
    program = """if True:
        import asyncio, functools, time
        from bot.workers.pool import Workers
        asyncio.run(Workers(1, 0).run(functools.partial(time.sleep, 60), 60))"""
    bot = psutil.Popen([sys.executable, "-c", program])
    await until(lambda: len(bot.children(recursive=True)) == 2)
    children = bot.children(recursive=True)
    bot.kill()
    bot.wait()
    await until(lambda: all(map(has_ended, children)))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
