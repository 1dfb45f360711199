"""The database that the third release wrote keeps its results, and plays on from its buttons.

It was left on a Tuesday at 01:13 UTC. The labels given to `press` are that release's.
"""

import re

import pytest

from tests.release.upgraded import Upgraded
from tests.support.winning import stock_easy
from tests.support.world import Message, assert_no_crash

HOUR = 3600
MIDNIGHT_IN_TOKYO = 1_767_711_600


@pytest.fixture
async def world(either_url, tmp_path, caplog):
    async with Upgraded("third", either_url, tmp_path) as world:
        yield world
    assert_no_crash(caplog)


def ranked(board):
    """List the names on a board's lines, from the top."""
    return re.findall(r"^(?:[🥇🥈🥉]|\*\*\d\.\*\*) \W?(\w+)", board.text, re.MULTILINE)


def picture(table):
    return table.stored.attachments[0]["description"]


async def test_finished_days_keep_their_order_and_nobody_loses_a_medal_or_a_crown(world):
    """Ann was quicker than Bob, in more moves of cards. 猫 was quickest of all, with an undo."""
    press, ann, bob = world.press, world.ann, world.bob
    for day, order in {
        "thursday": ["ann", "bob", "猫"],
        "friday": ["ann", "bob", "猫"],
        "saturday": ["猫", "dan"],
        "sunday": ["ann", "bob", "dan"],
        "monday": ["ann", "bob"],
    }.items():
        assert ranked(await press(bob, day, "Day's board")) == order
    last_week = await (await world.slash(bob, "league")).press("Last week")
    assert ranked(last_week) == ["ann", "bob", "dan", "猫"]
    assert re.findall(r"(\d+) points", last_week.text)[:4] == ["30", "24", "7", "22"]
    for who, honours in (
        (ann, "👑 1 league crown · 🥇 5"),
        (bob, "🥈 5"),
        (world.cat, "🥇 1 · 🥉 2"),
    ):
        assert honours in (await world.slash(who, "stats")).text.splitlines()
    assert ranked(await press(bob, "puzzle post", "Board")) == ["ann"]
    assert "1:10" in (await press(ann, "finished race", "My table")).text


async def test_the_old_tables_play_on_with_the_settings_that_they_had(world):
    press, bob, dan = world.press, world.bob, world.dan
    assert "**Autoplay**: off" in (await world.slash(bob, "settings")).text
    assert "**Four-colour deck**: on" in (await world.slash(world.ann, "settings")).text
    for who, name, label, standing in (
        (bob, "klondike", "A♦", "1 of 52"),
        (bob, "open daily", "A♦", "4 of 52"),
        (bob, "tripeaks", "A♤", "2 of 28"),
        (bob, "pyramid", "6♥+7♧", "3 of 28"),
        (dan, "racer", "A♦", "3 of 52"),
        (dan, "duellist", "A♦", "2 of 52"),
        (world.ann, "pasted", "Finish for me", "52 of 52"),
    ):
        assert f", {standing} cards" in picture(await press(who, name, label))
    assert "Race" in (await press(world.cat, "race", "Open my table")).text
    assert "52 cards" in picture(await press(world.member("fay"), "won", "Beat 2:13"))

    await world.restart(after=20)  # This ends the round, in which Bob had voted for 4♥.
    table = await world.slash(world.ann, "crowd")
    assert "Column 5: 4 face down, 5♧ 4♥" in picture(table)


async def test_each_duel_goes_on_from_the_state_that_it_was_in(world):
    press, ann, bob, cat, dan = world.press, world.ann, world.bob, world.cat, world.dan
    for who, name in ((dan, "lapsed duel"), (world.eve, "declined duel"), (bob, "withdrawn duel")):
        assert "is over" in (await press(who, name, "Play")).text
    for who, name in ((dan, "waiting duel"), (cat, "open duel")):
        assert "Draw" in (await press(who, name, "Play")).buttons
    assert ", 1 of 52" in picture(await press(dan, "running duel", "Play"))

    await stock_easy(world)
    rematch = await press(bob, "finished duel", "Rematch")
    await (await rematch.by(ann).press("Play")).choose("t6>f3")
    await world.restart(after=25 * HOUR)
    await world.skip(60)
    assert "bob **0–2** ann" in rematch.text  # Ann keeps the win that she had by being quicker.


async def test_the_day_keeps_its_zone_its_reminder_and_its_streak(world):
    table = await world.press(world.bob, "thursday's post", "Play today's deal")
    assert ", 3 of 52" in picture(table)
    assert f"<t:{MIDNIGHT_IN_TOKYO}:R>" in table.text
    await world.restart(after=8 * HOUR)  # It is now past 18:00 in Tokyo.
    [reminder] = world.dan.user.dm_channel.history()
    assert "Card Room" in Message(world, reminder, world.dan).text
    await world.restart(after=6 * HOUR)
    await world.skip(60)
    posts = "\n".join(Message(world, each, world.ann).text for each in world.channel.history())
    assert posts.count("Server streak: 6 days") == 1
    assert "wins the league" not in posts


async def test_a_day_and_a_duel_under_way_stay_on_time_and_the_next_day_goes_by_plays(world):
    latecomer = world.member("fay")
    assert "0 moves" in (await world.slash(latecomer, "daily")).text
    assert "0 moves" in (await world.press(world.dan, "waiting duel", "Play")).text
    await world.restart(after=24 * HOUR)
    await stock_easy(world)
    assert "0 plays" in (await world.slash(latecomer, "daily")).text
