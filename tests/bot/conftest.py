import pytest

from tests.support.core import Core
from tests.support.world import assert_no_crash


@pytest.fixture(autouse=True)
def _every_story_is_threadless(_threadless):
    pass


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
