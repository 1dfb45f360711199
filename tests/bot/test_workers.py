import asyncio
import os
import time
from functools import partial

import pytest

from bot.services import workers
from bot.services.workers import WorkerFailed, Workers


async def test_a_job_runs_in_another_process_without_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    pool = Workers(slots=1, queue=0)
    assert await pool.run(os.getpid, 5) != os.getpid()
    assert await pool.run(partial(os.getenv, "DISCORD_TOKEN"), 5) is None


@pytest.mark.parametrize(
    "job", [partial(os._exit, 1), partial(time.sleep, 60)], ids=["crash", "hang"]
)
async def test_a_failed_worker_is_explained_and_replaced(job, monkeypatch):
    pool = Workers(slots=1, queue=0)
    with monkeypatch.context() as patch, pytest.raises(WorkerFailed, match="stopped short"):  # noqa: PT012
        patch.setattr(workers, "GRACE_SECONDS", 0)
        await pool.run(job, 0.5)
    assert await pool.run(partial(abs, -1), 5) == 1


async def test_the_queue_is_bounded():
    pool = Workers(slots=1, queue=1)
    results = await asyncio.gather(*(pool.run(int, 5) for _ in range(3)), return_exceptions=True)
    assert results[:2] == [0, 0]
    assert "busy" in str(results[2])
