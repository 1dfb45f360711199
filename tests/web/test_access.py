"""What a page may see or post follows its member's present access."""

from datetime import timedelta

import discord
import pytest

from bot.model.clock import MINUTE, SECOND
from bot.services.access import ASK_AFTER, TRUST_FOR, Sight
from cogs.posted.courier import TOKEN_LIFE
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.support.winning import request_of
from tests.web.test_leaving import deal
from web import room


@pytest.fixture(autouse=True)
def _quick_rounds(monkeypatch):
    monkeypatch.setattr(room, "ACCESS_CHECK_SECONDS", 0.2)


async def test_a_banned_players_game_goes_on_out_of_the_servers_sight(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    live.guild.remove_member(live.ann)
    live.env.backend.advance_clock(ASK_AFTER / SECOND)
    await watcher.until("goodbye")
    await player.sees(private=True)
    assert await player.move(DRAW) is None
    await live.catch_up()
    assert "0 moves" in table.text


async def test_a_game_resumed_in_a_dm_is_private_on_its_page(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    in_a_dm = (await table.game()).post._replace(guild_id=0, channel_id=5, message_id=6)
    await live.services.table_posts.note_message(in_a_dm)
    await watcher.until("goodbye")
    await player.sees(private=True)
    await deal(player, "freecell")
    assert "away" in (await watcher.connect()).latest
    assert live.last_post().id == table.id


async def test_when_discord_cannot_be_asked_nothing_is_posted_or_shown_for_long(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player, watcher = [await live.sit(table, who) for who in (live.ann, live.bob)]
    live.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    live.env.backend.advance_clock(TRUST_FOR / SECOND)
    await watcher.until("closed")
    assert "goodbye" not in watcher.latest  # It may come back.
    assert await player.move(DRAW) is None
    assert (await deal(player, "freecell", public=True)).table["private"]


@pytest.mark.parametrize("lost", ["timeout", "send_messages", "use_application_commands"])
async def test_a_member_who_may_not_post_gets_private_games_and_can_still_watch(live, lost):
    table, _ = await live.deal(live.ann, KLONDIKE[1])
    player = await live.sit(table)
    channel = live.bot.get_channel(live.channel.id)
    ann = await channel.guild.fetch_member(live.ann.id)
    if lost == "timeout":
        await ann.timeout(timedelta(days=7))
    else:
        await channel.set_permissions(ann, **{lost: False})
    await live.env.settle()
    assert (await deal(player, "freecell", public=True)).table["private"]
    bobs = await (await live.deal(live.bob, KLONDIKE[1]))[0].game()
    await live.services.live.check_access(bobs, request_of(live, live.ann))


async def test_a_thread_is_seen_through_its_parent_and_a_private_one_by_its_members(live):
    parent = live.bot.get_channel(live.channel.id)
    den = await parent.create_thread(name="den")
    porch = await parent.create_thread(name="porch", type=discord.ChannelType.public_thread)
    await den.add_user(discord.Object(live.ann.id))
    await live.env.settle()

    async def sights(who):
        requests = (request_of(live, who, channel_id=thread.id) for thread in (den, porch))
        return [await live.services.live.access.now(request) for request in requests]

    assert await sights(live.ann) == [Sight.SEES, Sight.SEES]
    assert await sights(live.bob) == [Sight.SHUT_OUT, Sight.SEES]
    await parent.set_permissions(await parent.guild.fetch_member(live.ann.id), view_channel=False)
    await live.env.settle()
    assert await sights(live.ann) == [Sight.SHUT_OUT, Sight.SHUT_OUT]


async def test_a_link_is_deleted_once_it_has_expired(live):
    await live.link((await live.deal(live.ann, KLONDIKE[1]))[0])
    for minutes, kept in ((3, 1), (1, 0)):
        live.env.backend.advance_clock(minutes * MINUTE / SECOND)
        await live.env.advance_time(60)
        assert len(await live.database.fetch("SELECT 1 FROM live_passes")) == kept


async def test_a_private_message_signs_off_before_it_can_follow_no_more(live):
    table, _ = await live.deal(live.ann, KLONDIKE[1], private=True)
    page = await live.sit(table)
    live.env.backend.advance_clock(1)
    await page.move(DRAW)
    await live.catch_up()
    await page.socket.close()
    live.env.backend.advance_clock(TOKEN_LIFE / SECOND)
    await live.catch_up()
    assert "goes on at the live table" in table.text
    assert "1 move" in (await table.press("Post it again")).text
