"""Dailies add up to a weekly league. SimCord's clock starts at midnight UTC on a Thursday."""

import pytest

from bot.cli.demo.skip import skip_commands
from bot.contests.daily.rota import DailySetup
from tests.bot.test_privacy import erase, tables_naming
from tests.support.winning import play_daily, win
from tests.support.world import LOSE_MESSAGES, Message

DAY = 86_400


def posts_with(world, words):
    posts = (Message(world, message, world.ann) for message in world.channel.history())
    return [post for post in posts if words in post.text]


def crownings(world):
    return posts_with(world, "wins the league")


def wearing(world, role):
    members = world.env.backend.get_guild(world.guild.id).members
    return [who for who in (world.ann, world.bob) if role.id in members[who.id].role_ids]


async def with_league(world):
    role = world.guild.create_role("Champion")
    setup = DailySetup(channel_id=world.channel.id, league_role_id=role.id)
    await world.services.daily_setup.change(world.guild.id, lambda _usual: setup)
    return role


async def test_a_week_adds_up_and_its_winner_is_crowned_on_monday(any_world):
    world = any_world
    role = await with_league(world)
    await play_daily(world, world.ann, 60)
    await play_daily(world, world.bob, 70)
    await play_daily(world, world.cat, moves=2)
    await world.restart(after=3 * DAY)
    await play_daily(world, world.ann, moves=4)
    await play_daily(world, world.bob, 90)
    table = await world.slash(world.cat, "league")
    standings = (
        "🥇 bob · **18 points** · 2 wins · 2 days\n🥈 ann · **11 points** · 1 win · 2 days\n"
        "**3.** \u2068猫 \\@everyone\u2069 · **1 point** · 0 wins · 1 day"
    )
    assert standings in table.text
    assert not crownings(world)
    stats = await world.slash(world.ann, "stats")
    assert "days won: 1; other days played: 4" in stats.stored.attachments[0]["description"]

    await world.restart(after=DAY)
    assert f"👑 bob wins the league\nWeek of 29 Dec 2025\n{standings}" in crownings(world)[0].text
    assert wearing(world, role) == [world.bob]
    table = await world.slash(world.cat, "league")
    assert "Nobody has a point" in table.text
    assert standings in (await table.press("Last week")).text

    await play_daily(world, world.ann, 60)
    await world.restart(after=7 * DAY)
    assert len(crownings(world)) == 2
    assert wearing(world, role) == [world.ann]


@pytest.mark.parametrize(
    ("failing", "failures"), [(("PUT", "/guilds/*"), 1), (("POST", "/channels/*/messages"), 2)]
)
async def test_the_winner_is_crowned_once_through_a_failure_and_a_crash(world, failing, failures):
    role = await with_league(world)
    await play_daily(world, world.ann, 60)
    await world.restart(after=DAY)
    world.env.inject_error(*failing, status=503, times=failures)
    await world.restart(after=3 * DAY)
    assert not crownings(world)
    await world.restart(after=60)
    assert (len(crownings(world)), wearing(world, role)) == (1, [world.ann])
    async with world.database.transaction() as transaction:  # As if it died before noting the post.
        await transaction.execute(LOSE_MESSAGES)
    posts = len(world.requests("POST", "/messages"))
    await world.restart(after=3600)
    assert len(world.requests("POST", "/messages")) == posts
    assert list(
        await world.database.fetch("SELECT message_id FROM posts WHERE kind = 'crowning'")
    ) == [(crownings(world)[0].id,)]


async def test_a_role_that_cannot_be_given_does_not_stop_the_crowning(world):
    await with_league(world)
    await play_daily(world, world.ann, 60)
    world.env.inject_error("PUT", "/guilds/*", status=403, code=50013)
    await world.restart(after=4 * DAY)
    assert len(crownings(world)) == 1


@pytest.mark.parametrize("fate", ["banned", "erased"])
async def test_a_winner_who_leaves_the_boards_loses_the_crown(any_world, fate):
    world = any_world
    role = await with_league(world)
    await play_daily(world, world.ann, 60)
    await play_daily(world, world.bob, 70)
    await world.restart(after=4 * DAY)
    [crowning] = crownings(world)
    if fate == "erased":
        await erase(world, world.ann)
        assert not await tables_naming(world, world.ann.id)
    else:
        await world.slash(world.admin, "solitaire-admin ban", player=world.ann)
        await world.env.advance_time(60)
    assert "bob wins the league" in crowning.text
    assert "ann" not in crowning.text
    assert (len(crownings(world)), wearing(world, role)) == (1, [world.bob])


async def test_the_demo_can_skip_to_a_podium_and_a_crowning(world):
    role = await with_league(world)
    world.bot.tree.add_command(skip_commands(world.env.backend.advance_clock))
    await world.bot.tree.sync()
    await play_daily(world, world.ann, 60)
    await world.ann.slash(world.channel, "skip day")
    assert "**Yesterday**\n🥇 ann · **52 plays** · 1:00" in world.last_post().text
    await play_daily(world, world.ann, 70)
    await world.ann.slash(world.channel, "skip week")
    [monday] = posts_with(world, "Today's deal · 5 Jan")
    assert "**Podium of 2 Jan 2026**\n🥇 ann · **52 plays** · 1:10" in monday.text
    assert "**ann** won last week's league" in monday.text
    assert f"{world.env.now():%A %d}" == "Monday 05"
    assert (len(crownings(world)), wearing(world, role)) == (1, [world.ann])


async def test_the_league_goes_by_points_alone_and_an_aided_win_scores_two(world):
    await world.slash(world.admin, "solitaire-admin daily", draw=1)
    await play_daily(world, world.ann, 60)
    for _ in range(4):
        await play_daily(world, world.bob, 30, wasted=1)
        await world.skip(DAY)
    table = await (await world.slash(world.ann, "league")).press("Last week")
    assert "🥇 ann · **10 points** · 1 win · 1 day\n🥈 bob · **8 points** · 4 wins" in table.text
    assert "stand first" not in table.text


async def test_a_crown_needs_a_win(world):
    role = await with_league(world)
    await play_daily(world, world.ann, moves=2)
    await world.restart(after=4 * DAY)
    assert (crownings(world), wearing(world, role)) == ([], [])


async def test_a_leader_who_has_left_is_passed_over_until_they_play_again(any_world):
    world = any_world
    role, user = await with_league(world), world.env.create_user("dee")
    dee = world.guild.add_member(user)
    for who, seconds in ((dee, 60), (world.bob, 70)):
        await play_daily(world, who, seconds)
        await win(world, who, seconds)
    world.guild.remove_member(dee)
    await world.restart(after=4 * DAY)
    assert "👑 bob wins the league" in crownings(world)[0].text
    assert wearing(world, role) == [world.bob]
    assert "dee" not in (await world.slash(world.ann, "leaderboard")).text
    stats = await world.slash(world.bob, "stats")
    assert "Solitaire stats · bob\n👑 1 league crown · 🥇 1\n" in stats.text

    await world.slash(world.guild.add_member(user), "new", deal="banana")
    assert "🥇 dee" in (await world.slash(world.ann, "leaderboard")).text
