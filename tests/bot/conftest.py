import pytest


@pytest.fixture(autouse=True)
def _searches_get_their_share(monkeypatch):
    """At the lowest priority, a search on a busy machine would run out of time unheard."""
    monkeypatch.setattr("bot.workers.pool._SEARCH_NICENESS", 0)
