import pytest

from tests.support import threadless
from tests.support.core import Core
from tests.support.world import assert_no_crash


@pytest.fixture(autouse=True)
def _threads_only_where_they_matter(request, monkeypatch):
    if not request.node.get_closest_marker("concurrent"):
        monkeypatch.setattr("aiosqlite.connect", threadless.connect)


@pytest.fixture
async def core(sqlite_url, caplog):
    async with Core(sqlite_url) as core:
        yield core
    assert_no_crash(caplog)


@pytest.fixture
async def any_core(either_url, caplog):
    async with Core(either_url) as core:
        yield core
    assert_no_crash(caplog)
