import pytest


@pytest.fixture(autouse=True)
def _searches_get_their_share(monkeypatch):
    """At a low priority, a search on a busy machine would run out of time unheard."""
    for name in ("_SEARCH_NICENESS", "_IDLE_NICENESS"):
        monkeypatch.setattr(f"bot.workers.pool.{name}", 0)
