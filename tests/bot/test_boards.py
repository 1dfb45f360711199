"""Leaderboards, stats, and an admin's corrections."""

import pytest

from engine.games import CAST_OUT_NINES
from tests.support.winning import win

DAY = 86_400


async def order(world, **options):
    board = await world.slash(world.admin, "leaderboard", **options)
    listed = [who for who in (world.ann, world.bob, world.cat) if who.mention in board.text]
    return sorted(listed, key=lambda who: board.text.index(who.mention))


async def test_each_measure_has_one_row_a_player_and_settles_ties(any_world):
    world = any_world
    ann, bob, cat = world.ann, world.bob, world.cat
    await win(world, cat, 60, wasted=2)
    await win(world, bob, 60, wasted=1)
    await win(world, ann, 60, wasted=1)
    await win(world, cat, 90)
    assert await order(world, by="time") == [bob, ann, cat]
    assert await order(world, by="moves") == [cat, bob, ann]
    assert await order(world, by="wins") == [cat, bob, ann]
    board = await world.slash(ann, "leaderboard", by="wins")
    assert board.text.count(cat.mention) == 1
    assert "**2 wins** · best 1:00" in board.text
    assert "you are #3" in board.text
    assert await order(world, draw=3) == []
    assert (
        "Played 2 · won 2 (100%) · best 1:00 · fewest 76" in (await world.slash(cat, "stats")).text
    )


async def test_weeks_and_months_start_afresh(world):
    await win(world, world.ann, 60)
    await world.restart(after=7 * DAY)
    await win(world, world.bob, 70)
    assert await order(world, period="week") == [world.bob]
    assert await order(world, period="month") == [world.ann, world.bob]
    await world.restart(after=31 * DAY)
    assert await order(world, period="month") == []
    assert await order(world) == [world.ann, world.bob]


async def test_unfinished_games_fill_the_cards_board_which_pages(world):
    members = [world.member(f"m{n}") for n in range(12)]
    for member in members:
        table, line = await world.deal(member, CAST_OUT_NINES)
        while not (await table.game()).position.cards_home:
            await table.play(line[:1])
            line = line[1:]
        await world.env.advance_time(1)
    board = await world.slash(members[-1], "leaderboard", game="cast-out-nines")
    assert "Most cards home" in board.text
    assert "you are #12 with 1 card" in board.text
    await board.press("Next")
    assert f"**11.** {members[10].mention}" in board.text
    await board.choose("time/week")
    assert "No ranked results" in board.text


async def test_practice_counts_as_played_but_sets_no_record(world):
    table = await world.slash(world.ann, "new", deal="banana")
    assert "hasn't played yet" in (await world.slash(world.ann, "stats")).text
    for _ in range(8):
        await table.press("Skip", "Waste")
    assert (await table.game()).position.cards_home
    assert "Played 1 · won 0 (0%)" in (await world.slash(world.ann, "stats")).text
    assert await order(world, by="cards") == []


async def test_a_result_is_struck_and_restored(any_world):
    world = any_world
    for who, seconds in ((world.ann, 90), (world.ann, 10), (world.bob, 60)):
        await win(world, who, seconds)
    [choice] = await world.admin.autocomplete(
        world.channel, "solitaire-admin strike", "result", "0:10", player=world.ann
    )
    result = {"player": world.ann, "result": choice["value"]}
    assert "Struck" in (await world.slash(world.admin, "solitaire-admin strike", **result)).text
    await world.restart()
    assert await order(world) == [world.bob, world.ann]
    assert "2 wins" not in (await world.slash(world.ann, "leaderboard", by="wins")).text
    assert "best 1:30" in (await world.slash(world.ann, "stats")).text
    await world.slash(world.admin, "solitaire-admin restore", **result)
    assert await order(world) == [world.ann, world.bob]
    assert "2 wins" in (await world.slash(world.ann, "leaderboard", by="wins")).text


async def test_a_new_season_keeps_the_old_boards(any_world):
    world = any_world
    await win(world, world.ann, 60)
    question = await world.slash(world.admin, "solitaire-admin season")
    confirm = question.id_of("Start season 2")
    assert "Manage Server" in (await world.forge(world.bob, question, confirm)).text
    await question.press("Start season 2")
    assert "ended already" in (await world.forge(world.admin, question, confirm)).text
    await win(world, world.bob, 70)
    assert await order(world) == [world.bob]
    assert await order(world, season=1) == [world.ann]


@pytest.mark.parametrize(
    "command", ["setup", "daily", "season", "strike", "restore", "inspect", "ban", "unban"]
)
async def test_admin_commands_check_the_permission_even_if_a_server_opens_them_up(world, command):
    [admin] = [c for c in await world.bot.tree.fetch_commands() if c.name == "solitaire-admin"]
    world.guild.set_command_permissions(admin, {world.bob: True})
    options = {} if command in ("setup", "daily", "season") else {"player": world.ann}
    options |= {"result": "1"} if command in ("strike", "restore") else {}
    answer = await world.slash(world.bob, f"solitaire-admin {command}", **options)
    assert answer.text == "That needs the Manage Server permission."
