"""The Activity runs with Discord's real SDK, in our own host page, on loopback endpoints."""

from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import expect

from engine.moves import DRAW
from tests.support.live import CLIENT_SECRET, INSTANCE, Client, Member
from tests.support.loopback import APPLICATION_ID, TOKEN

HOST_PAGE = Path(__file__).with_name("discord_host.html")
PROXY = f"https://{APPLICATION_ID}.discordsays.com"


async def launch(screen, bot, user_id, query):
    """The SDK hears only Discord and its own origin, so the host page is put at the latter."""
    bot.discord.joined.add(user_id)
    await screen.page.route("**/host?*", lambda route: route.fulfill(path=HOST_PAGE))
    await screen.page.goto(f"{bot.web_url}/host?user={user_id}&instance={INSTANCE}&{query}")
    screen.frame = await (await screen.page.wait_for_selector("iframe")).content_frame()
    return screen


async def join(screen, bot, user_id, locale="en-US"):
    return await (await launch(screen, bot, user_id, f"locale={locale}")).dealt()


async def test_it_speaks_the_language_of_the_members_discord(bot, discord, phone):
    await Member(discord, 1).deal()
    await expect((await join(await phone(), bot, 1, "de"))["html"]).to_have_attribute("lang", "de")


async def test_one_that_cannot_start_points_to_the_link(bot, phone):
    """The host ignores the handshake, or gives the frame an origin that may load no module."""
    screens = [await launch(await phone(), bot, 1, fault) for fault in ("deaf", "opaque")]
    for screen in screens:
        await expect(screen["#stalled"]).to_be_visible()
        await expect(screen["#stalled"]).to_contain_text("Open in browser")


async def test_those_who_join_see_the_launchers_table(bot, discord, phone):
    ann = await Member(discord, 1).deal()
    await Member(discord, 2).deal(game="freecell")
    await ann.launch()
    player, watcher = [await join(await phone(), bot, user_id) for user_id in (1, 2)]
    assert await player.page.evaluate("heard") == [
        "HANDSHAKE",
        "AUTHORIZE",
        "AUTHENTICATE",
        "USER_SETTINGS_GET_LOCALE",
    ]

    await player.play([DRAW])
    await watcher.reaches(1)
    await expect(watcher["#title"]).to_contain_text("Klondike")
    await expect(watcher.button("Cheer")).to_be_visible()
    await expect(player["#watchers"]).to_have_text("Watching: member2")


@pytest.fixture
async def arrive(bot):
    async def arrive(user_id, origin=PROXY, **claims):
        body = {"code": f"code-{user_id}", "instance": INSTANCE, **claims}
        url = f"{bot.web_url}/api/activity"
        async with http.post(url, json=body, headers={"Origin": origin}) as response:
            answer = await response.json()
        return answer.get("refusal") or await Client(http, bot.web_url).connect(answer["session"])

    async with aiohttp.ClientSession() as http:
        yield arrive


async def test_only_discords_word_counts(bot, discord, arrive):
    ann = await Member(discord, 1).deal(private=True)
    await ann.launch()
    assert "didn't confirm" in await arrive(1)
    discord.joined |= {1, 2}
    assert (await arrive(1)).table["role"] == "player"
    assert "no table for you" in await arrive(2)

    assert "didn't confirm" in await arrive(1, code="made-up")
    assert "didn't confirm" in await arrive(1, instance="another")
    assert "don't understand" in await arrive(1, instance="a/b")
    assert "don't understand" in await arrive(2, user=1)
    assert "works only at" in await arrive(1, origin="https://901.discordsays.com")
    discord.granted_to += 1
    assert "didn't confirm" in await arrive(1)
    assert not [secret for secret in (CLIENT_SECRET, TOKEN, "access-1") if secret in bot.log]


async def test_from_the_app_launcher_it_opens_the_members_latest_game(discord, arrive):
    discord.joined |= {1, 2}
    ann = await Member(discord, 1).deal(game="spider")
    await ann.press("Hint")  # It is answered only once the bot has noted where the table is.
    player, watcher = await arrive(1), await arrive(2)
    assert (player.table["role"], watcher.table["role"]) == ("player", "watcher")
    assert watcher.latest["hello"]["title"].startswith("Spider")
