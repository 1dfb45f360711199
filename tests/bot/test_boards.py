"""Leaderboards and stats follow the results, and an admin's corrections."""

import re

import pytest

from cogs.common.markup import escaped
from engine.games import CAST_OUT_NINES, KLONDIKE
from tests.support.winning import play_on, stock_easy, win, won_table

DAY = 86_400


async def order(world, **options):
    board = await world.slash(world.admin, "leaderboard", **options)
    shown = {escaped(who.name): who for who in (world.ann, world.bob, world.cat)}
    return [shown[name] for name in re.findall(r"^[🥇🥈🥉] (.*?) · ", board.text, re.MULTILINE)]


async def pick(board, prompt, value):
    [menu] = [part for part in board.parts if part.get("placeholder") == prompt]
    assert value in [option["value"] for option in menu["options"]]
    await board.world.forge(board.who, board, menu["custom_id"], value)


async def test_each_measure_has_one_row_a_player_and_settles_ties(any_world):
    world = any_world
    ann, bob, cat = world.ann, world.bob, world.cat
    await win(world, cat, 60, wasted=2)
    await win(world, bob, 60, wasted=1)
    await win(world, ann, 60, wasted=1)
    await win(world, cat, 90)
    assert await order(world, by="time") == [cat, bob, ann]  # Only cat has an unaided win.
    assert await order(world, by="moves") == [cat, bob, ann]
    assert await order(world, by="wins") == [cat, bob, ann]
    board = await world.slash(ann, "leaderboard", by="wins")
    assert board.text.count("猫 \\@everyone") == 1
    assert "<@" not in board.text
    assert "**2 wins** · best 1:00" in board.text
    assert "you are #3" in board.text
    assert await order(world, draw=3) == []
    assert (
        "Played 2 · won 2 (100%) · best 1:30 · fewest 76" in (await world.slash(cat, "stats")).text
    )


async def test_a_bare_leaderboard_opens_on_results_and_the_askers_last_game_first(world):
    table, line = await world.deal(world.bob, KLONDIKE[3])
    await play_on(world, world.bob, await table.game(), line=line, moves=None)
    board = await world.slash(world.cat, "leaderboard")
    assert "Klondike · draw 3" in board.text
    assert "🥇 bob" in board.text
    await win(world, world.ann, 60)
    assert "🥇 ann" in (await world.slash(world.ann, "leaderboard")).text
    board = await world.slash(world.bob, "leaderboard")
    assert "🥇 bob" in board.text
    assert [o["value"] for o in board.menu["options"] if "description" not in o] == [
        "klondike-1",
        "klondike-3",
    ]
    await pick(board, "Game", "klondike-1")
    await pick(board, "Rank by", "wins")
    await pick(board, "Period", "week")
    assert "Most wins · This week\n🥇 ann · **1 win**" in board.text
    for forged in ("klondike-1/luck/all", "klondike-1/time/ever", "poker", "a/b/c/d/e"):
        answer = await world.forge(world.bob, board, f"sol:board:1:0:{forged}")
        assert "don't know that control" in answer.text


async def test_a_win_leads_to_its_board_which_marks_aids_and_can_leave_them_out(any_world):
    world = any_world
    await win(world, world.bob, 30, wasted=2)
    table = await won_table(world, world.ann, 60)
    await win(world, world.ann, 40, wasted=1)
    board = await table.press("Leaderboard")
    assert board.private
    assert (
        "🥇 ann · **1:00** · 76 moves · unaided\n🥈 bob · **0:30** · 78 moves · 2 undos"
        in board.text
    )
    await board.press("Unaided only")
    assert "unaided only\n🥇 ann · **1:00** · 76 moves\n-#" in board.text
    await pick(board, "Rank by", "moves")
    await board.press("Show all")
    assert "🥇 ann · **76 moves** · 1:00 · unaided" in board.text


async def test_live_table_times_have_boards_of_their_own(world):
    await win(world, world.ann, 60)
    await win(world, world.bob, 20, live=True)
    game = await win(world, world.ann, 70, live=True)
    awards = (await world.services.tables.view(game, game.updated_at)).awards
    assert (awards.best_time, awards.place) == (True, 2)
    assert await order(world) == [world.ann]
    assert await order(world, by="live") == [world.bob, world.ann]
    assert await order(world, by="wins") == [world.ann, world.bob]
    assert "best 1:00 · best 1:10 at the live table" in (await world.slash(world.ann, "stats")).text


async def test_a_fraction_of_a_second_settles_no_tie(world):
    await win(world, world.ann, 60.1, wasted=1)
    await win(world, world.bob, 60.9)
    assert await order(world) == [world.bob, world.ann]


async def test_a_win_from_last_season_claims_no_place(world):
    await stock_easy(world)
    table = await world.slash(world.ann, "new")
    await world.services.moderation.end_season(world.guild.id, 1)
    await play_on(world, world.ann, await table.game(), 60)
    assert "You won" in table.text
    assert "#1" not in table.text
    assert await order(world, season=1) == [world.ann]


async def test_weeks_and_months_start_afresh(world):
    await win(world, world.ann, 60)
    await world.restart(after=7 * DAY)
    await win(world, world.bob, 70)
    assert await order(world, period="week") == [world.bob]
    assert await order(world, period="last-week") == [world.ann]
    assert await order(world, period="month") == [world.ann, world.bob]
    await world.restart(after=31 * DAY)
    assert await order(world, period="month") == []
    assert await order(world, period="last-month") == [world.ann, world.bob]
    assert await order(world, period="last-week") == []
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
    await board.press("▶")
    assert "**11.** m10" in board.text
    await pick(board, "Rank by", "time")
    assert "No ranked results" in board.text


async def test_practice_counts_as_played_but_sets_no_record(world):
    table = await world.slash(world.ann, "new", deal="banana")
    assert "hasn't played yet" in (await world.slash(world.ann, "stats")).text
    for _ in range(24):
        await table.press("Draw")
        await table.tap("w")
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
