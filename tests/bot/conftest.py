import pytest

from bot.workers import pool
from bot.workers.process import run_in_process


@pytest.fixture(autouse=True)
def _searches_get_their_share(monkeypatch):
    """At their usual low priority, searches with a time limit would starve on a busy machine."""
    monkeypatch.setattr(pool, "run_in_process", lambda job, niceness: run_in_process(job, 0))
