"""Members are reminded of the daily. The clock starts at 0:00 UTC."""

import pytest

from tests.support.winning import play_daily, stock_easy
from tests.support.world import Message

HOUR, DAY = 3600, 86_400


def inbox(world):
    return [Message(world, each, world.ann) for each in world.ann.user.dm_channel.history()]


async def ask(world, hour):
    await stock_easy(world)
    await world.slash(world.bob, "daily")
    panel = await world.last_post().press("Remind me")
    assert panel.private
    return await panel.choose(hour)


async def test_one_dm_comes_at_the_hour_unless_they_have_played_and_it_can_stop_them(any_world):
    world = any_world
    panel, post = await ask(world, "18:00"), world.last_post()
    await world.restart(after=17 * HOUR)
    assert not inbox(world)
    await world.restart(after=HOUR)
    [dm] = inbox(world)
    assert "Today's deal is waiting in **Card Room**" in dm.text
    assert dm.buttons["Go and play"]["url"].endswith(f"/{world.channel.id}/{post.id}")
    await panel.choose("19:00")
    await world.restart(after=HOUR)
    assert len(inbox(world)) == 1

    await world.restart(after=12 * HOUR)
    await play_daily(world, world.ann, moves=1)
    await world.restart(after=12 * HOUR)
    assert len(inbox(world)) == 1
    await world.restart(after=DAY)
    assert "Keep your streak of 1 day" in inbox(world)[1].text
    await world.ann.user.click(world.ann.user.dm_channel.history()[0], label="Stop reminders")
    assert "No more reminders" in dm.text
    assert not await world.database.fetch("SELECT 1 FROM reminders")


async def test_none_comes_for_a_deal_that_was_given_up_with_no_move(world):
    await ask(world, "18:00")
    await (await world.slash(world.ann, "daily")).press("More", "Give up", "Yes, give up")
    await world.restart(after=18 * HOUR)
    assert not inbox(world)


async def test_playing_after_the_last_one_keeps_them_coming(world):
    await ask(world, "00:00")
    for _ in range(3):
        await world.restart(after=DAY)
    await play_daily(world, world.ann, moves=1)
    await world.restart(after=DAY)
    assert ["last reminder" in dm.text for dm in inbox(world)] == [False, False, True, False]


async def test_they_stop_after_three_are_ignored(world):
    await ask(world, "00:00")
    for _ in range(4):
        await world.restart(after=DAY)
    assert ["last reminder" in dm.text for dm in inbox(world)] == [False, False, True]
    assert not await world.database.fetch("SELECT 1 FROM reminders")


@pytest.mark.parametrize("code", [50007, 50278])
async def test_they_stop_when_the_member_refuses_a_dm(world, code):
    await ask(world, "01:00")
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=code)
    await world.restart(after=HOUR)
    assert not await world.database.fetch("SELECT 1 FROM reminders")


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/users/@me/channels", 403, 40003),
        ("/channels/*/messages", 400, 40003),
        ("/channels/*/messages", 503, 0),
    ],
)
async def test_a_passing_fault_only_delays_one(world, path, status, code):
    await ask(world, "01:00")
    world.env.inject_error("POST", path, status=status, code=code)
    await world.skip(HOUR)
    await world.skip(60)
    assert not inbox(world)
    await world.skip(90)
    assert len(inbox(world)) == 1
    assert list(await world.database.fetch("SELECT ignored FROM reminders")) == [(1,)]


async def test_opening_dms_too_fast_pauses_the_round_and_each_is_opened_only_once(world):
    await ask(world, "01:00")
    await (await world.last_post(world.cat).press("Remind me")).choose("01:00")
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    await world.skip(HOUR)
    assert len(world.requests("POST", "/users/@me/channels")) == 1
    await world.skip(150)
    await world.restart(after=DAY)
    assert len(inbox(world)) == 2
    assert len(world.requests("POST", "/users/@me/channels")) == 3


async def test_after_a_missed_day_it_says_that_yesterdays_deal_saves_the_streak(world):
    await ask(world, "01:00")
    await play_daily(world, world.ann, moves=1)
    await world.skip(2 * DAY + 90)
    await world.skip(HOUR)
    assert "Yesterday's deal would still save a streak of 1 day" in inbox(world)[-1].stored.content


async def test_the_hour_follows_the_servers_zone_and_a_late_one_is_dropped(world):
    await ask(world, "18:00")
    await world.slash(world.admin, "solitaire-admin daily", timezone="Asia/Tokyo")
    await world.restart(after=9 * HOUR)
    assert len(inbox(world)) == 1
    await world.restart(after=DAY + 3 * HOUR)
    assert len(inbox(world)) == 1


async def test_todays_keeps_its_time_if_a_new_zone_would_put_it_off_until_tomorrow(world):
    await ask(world, "18:00")
    await world.skip(4 * HOUR)
    await world.slash(world.admin, "solitaire-admin daily", timezone="Los Angeles")
    await world.restart(after=14 * HOUR)
    assert len(inbox(world)) == 1


async def test_a_late_one_does_not_spill_into_the_next_day(world):
    await ask(world, "23:00")
    await play_daily(world, world.ann, moves=1)
    await world.skip(DAY + HOUR / 2)
    assert not inbox(world)
    await world.skip(23 * HOUR)
    assert len(inbox(world)) == 1
