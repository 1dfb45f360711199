"""Each server has its own day. The clock starts on Thursday 1 January 2026, at 0:00 UTC."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.model import clock
from bot.model.server import SHORTEST_DAY, Timetable
from cogs.server_setup.zones import find_zone, zones_like
from tests.support.winning import play_daily, win

HOUR, DAY = 3600, 86_400
ZONES = (
    *("UTC", "Pacific/Kiritimati", "Etc/GMT+12", "America/Los_Angeles", "Asia/Kathmandu"),
    "America/Santiago",  # Its clocks change at midnight.
)
START = int(datetime(2026, 3, 1, tzinfo=UTC).timestamp()) * 1000


@given(
    st.integers(0, 366),
    st.lists(st.tuples(st.integers(0, 60 * clock.HOUR), st.sampled_from(ZONES)), max_size=5),
)
def test_no_change_of_zone_moves_a_moment_to_another_day_or_skips_one(days_in, changes):
    timetable, now, seen = Timetable(), START + days_in * clock.DAY, []
    first = timetable.day_at(now)
    for wait, zone in changes:
        now += wait
        today = timetable.day_at(now)
        seen.append((now, today, timetable.end_of(today)))
        timetable = timetable.moved_to(zone, now, keep_today=True)
    for at, day, end in seen:
        assert (timetable.day_at(at), timetable.end_of(day)) == (day, end)
    for day in range(first, timetable.day_at(now) + 6):
        end = timetable.end_of(day)
        assert (timetable.day_at(end - 1), timetable.day_at(end)) == (day, day + 1)
        assert timetable.end_of(day + 1) - end >= SHORTEST_DAY
    assert end == Timetable().moved_to(timetable.zone, START, keep_today=False).end_of(day)


def test_daylight_saving_makes_a_day_an_hour_shorter_or_longer():
    timetable = Timetable().moved_to("America/Los_Angeles", START, keep_today=False)
    days = map(clock.day_of, (date(2026, 3, 8), date(2026, 11, 1)))
    hours = [(timetable.end_of(day) - timetable.end_of(day - 1)) / clock.HOUR for day in days]
    assert hours == [23, 25]


async def test_days_weeks_and_months_follow_the_zone(any_world):
    world = any_world
    told = await world.slash(world.admin, "solitaire-admin daily", timezone=" los angeles")
    assert "Los\\_Angeles" in told.text
    await win(world, world.bob, 60)  # There it is still 31 December.
    await world.restart(after=4 * DAY + HOUR)  # Sunday, 17:00
    await play_daily(world, world.cat, 60)
    for period, is_listed in (("week", True), ("month", False), ("last-month", True)):
        board = await world.slash(world.ann, "leaderboard", period=period)
        assert ("bob" in board.text) == is_listed
    assert "Week of 29 Dec" in (await world.slash(world.ann, "league")).text

    for hours in (21, 30):  # Monday, 14:00, and Tuesday, 20:00
        await world.restart(after=hours * HOUR)
        await play_daily(world, world.ann, 60)
    board = await world.slash(world.ann, "daily", board=True)
    assert "6 Jan 2026" in board.text
    assert "streak: 2 days" in board.text


async def test_a_change_of_zone_gives_no_second_attempt_and_breaks_no_streak(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    first = await play_daily(world, world.ann, moves=2)
    for zone in ("Etc/GMT+12", "Pacific/Kiritimati"):
        await world.slash(world.admin, "solitaire-admin daily", timezone=zone)
        assert (await (await world.slash(world.ann, "daily")).game()).id == first.id
    for hours in (24, 12):
        await world.restart(after=hours * HOUR)
        await play_daily(world, world.ann, moves=2)
    assert len([each for each in world.channel.history() if not each.flags.ephemeral]) == 3
    assert "streak: 3 days" in (await world.slash(world.ann, "daily", board=True)).text


async def test_a_short_day_between_two_plays_a_day_apart_breaks_no_streak(world):
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await world.skip(22 * HOUR)  # 7:00 in Tokyo.
    await play_daily(world, world.ann, 60)
    await world.slash(world.admin, "solitaire-admin daily", timezone="Tokyo")
    await world.skip(DAY)
    await play_daily(world, world.ann, 60)
    await world.skip(20)
    assert "Server streak: 2 days" in world.last_post().text
    assert "streak: 2 days" in (await world.slash(world.ann, "daily", board=True)).text


async def test_a_zone_is_offered_as_it_is_typed_and_a_wrong_one_changes_nothing(world):
    offered = await world.admin.autocomplete(
        world.channel, "solitaire-admin daily", "timezone", "par"
    )
    assert "Europe/Paris" in [choice["value"] for choice in offered[:3]]
    for typed in ("Mars/Olympus", "../../etc/passwd", "localtime"):
        told = await world.slash(world.admin, "solitaire-admin daily", timezone=typed, draw=3)
        assert "is not the name of one time zone" in told.text
    assert (await world.services.daily_setup.of(world.guild.id)).rules is None


JULY = 1_783_000_000_000


@pytest.mark.parametrize(
    ("typed", "city"),
    [
        ("GMT+2", "Europe/Berlin"),
        ("UTC+2", "Europe/Berlin"),
        ("utc +05:30", "Asia/Kolkata"),
        ("GMT-7", "America/Los_Angeles"),
        ("EST", "America/New_York"),
        ("pst", "America/Los_Angeles"),
    ],
)
def test_an_offset_or_an_abbreviation_leads_to_a_choice_of_cities(typed, city):
    assert city in zones_like(typed, JULY)[:5]
    with pytest.raises(Refusal, match=f"Pick a city, such as .*`{city}`"):
        find_zone(typed, JULY)
    assert [find_zone(whole, JULY) for whole in ("UTC", "Etc/GMT-2")] == ["UTC", "Etc/GMT-2"]


def test_a_city_is_found_with_its_accents_and_if_it_is_listed_twice():
    assert find_zone("São Paulo", JULY) == "America/Sao_Paulo"
    assert zones_like("Zür", JULY) == ["Europe/Zurich"]
    assert find_zone("buenos aires", JULY) == "America/Argentina/Buenos_Aires"
    assert find_zone("Istanbul", JULY).endswith("/Istanbul")
    with pytest.raises(Refusal):
        find_zone("West", JULY)  # Australia's or Brazil's.


async def test_a_move_west_on_a_quiet_monday_does_not_reopen_a_league_that_has_ended(world):
    await world.slash(world.admin, "solitaire-admin daily", post=False)
    await play_daily(world, world.ann, 60)
    await world.restart(after=4 * DAY + HOUR)  # Monday, 1:00, and still Sunday further west.
    await world.slash(world.admin, "solitaire-admin daily", timezone="Los Angeles")
    assert "Week of 5 Jan" in (await world.slash(world.ann, "league")).text
