from functools import cache

import aiohttp
import pytest

from bot.cli.run import live_table
from tests.conftest import assert_no_crash
from tests.support.live import Client, web_settings
from tests.support.world import World
from web import room
from web.assets import Assets

_ASSETS = cache(Assets)


class LiveWorld(World):
    """This is the SimCord server, with the live table listening."""

    def __init__(self, url):
        super().__init__(url, **web_settings())

    async def __aenter__(self):
        await super().__aenter__()
        await self.enter_async_context(live_table(self.bot, self.env.now))
        self.http = await self.enter_async_context(aiohttp.ClientSession())
        return self

    def client(self):
        return Client(self.http, self.settings.web_url)

    async def link(self, table, who=None):
        table = table.by(who or table.who)
        if "Live table" not in table.buttons:  # Its row is full of cards.
            table = await table.press("More")
        offer = await table.press("Live table")
        assert offer.private
        return offer.buttons["Open in browser"]["url"]

    async def sit(self, table, who=None):
        return await self.client().enter(await self.link(table, who))


@pytest.fixture(autouse=True)
def _quick_site(monkeypatch):
    """The page's files are packed once, and rooms barely pause, since they do so in real time."""
    monkeypatch.setattr("web.server.Assets", _ASSETS)
    for pause in ("AUDIENCE_PAUSE", "ACCESS_PAUSE"):
        monkeypatch.setattr(room, pause, 0.02)


@pytest.fixture
async def live(sqlite_url, caplog):
    async with LiveWorld(sqlite_url) as world:
        yield world
    assert_no_crash(caplog)


@pytest.fixture
async def any_live(either_url, caplog):
    async with LiveWorld(either_url) as world:
        yield world
    assert_no_crash(caplog)
