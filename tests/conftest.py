import gc
import multiprocessing
from functools import cache
from unittest.mock import patch
from zlib import crc32

import pytest
from hypothesis import settings

from bot.contests.puzzle.library import starters
from bot.settings import Settings
from bot.workers.launch import PRELOADED
from tests.support.postgres import SERVER, scratch_postgres
from tests.support.process import BotProcess
from tests.support.searches import seeded_search
from tests.support.world import World, assert_no_crash
from web.sheet import card_sheet

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
multiprocessing.set_forkserver_preload([*PRELOADED, "tests.support.preloaded"])
PRELOADED.append("tests.support.searches")  # Workers run these in place of real searches.
BotProcess.forks = True


def pytest_collection_modifyitems(items):
    """Long tests start first. The rest are mixed, so that some compute while others wait."""
    items.sort(key=lambda item: (not item.get_closest_marker("long"), crc32(item.nodeid.encode())))


def pytest_collection_finish():
    """Collect garbage seldom, and never by walking every import."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True, scope="session")
def _what_each_bot_makes_for_itself_is_made_once():
    with (
        patch("web.assets.card_sheet", cache(card_sheet)),
        patch("bot.contests.puzzle.library.starters", cache(starters)),
    ):
        yield


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def postgres_url():
    if not SERVER:
        pytest.skip("no PostgreSQL server: set TEST_POSTGRES_URL to run these too")
    async with scratch_postgres() as url:
        yield url


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "solitaire.db")


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def either_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def _no_crash(caplog):
    yield
    assert_no_crash(caplog)


@pytest.fixture
async def world(sqlite_url, _no_crash):
    async with World(sqlite_url) as world:
        yield world


@pytest.fixture
async def any_world(either_url, _no_crash):
    """Its tests run on each kind of database, and between them they run every query."""
    async with World(either_url) as world:
        yield world


@pytest.fixture
def _fresh_interpreter(monkeypatch):
    """A test of how the bot's process starts or ends needs the whole of it."""
    monkeypatch.setattr(BotProcess, "forks", False)


@pytest.fixture
def _seeded_search(monkeypatch):
    for search in ("find_deal", "prove_deal"):
        monkeypatch.setattr(f"bot.services.deal_pool.{search}", seeded_search)
