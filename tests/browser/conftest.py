import shutil

import pytest
from playwright.async_api import async_playwright

from tests.browser.screen import Screen
from tests.support.live import CLIENT_SECRET, LiveDiscord, live_bot


@pytest.fixture
async def discord():
    async with LiveDiscord() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path, sqlite_url):
    async with live_bot(discord, tmp_path, sqlite_url, DISCORD_CLIENT_SECRET=CLIENT_SECRET) as bot:
        yield bot


@pytest.fixture
async def phone():
    """Each call opens a phone's screen of its own. A page that logs an error fails the test."""
    screens = []

    async def open_one(width=390, height=760, **options):
        options = {"has_touch": True, "is_mobile": True, **options}
        context = await browser.new_context(viewport={"width": width, "height": height}, **options)
        screens.append(Screen(await context.new_page()))
        return screens[-1]

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield open_one
        await browser.close()
    assert not [error for screen in screens for error in screen.errors]
