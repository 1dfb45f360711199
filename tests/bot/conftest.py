import pytest

from tests.support.core import Core


@pytest.fixture
async def core(sqlite_url, _no_crash):
    async with Core(sqlite_url) as core:
        yield core


@pytest.fixture
async def any_core(either_url, _no_crash):
    async with Core(either_url) as core:
        yield core
