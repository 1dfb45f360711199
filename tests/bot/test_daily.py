"""Each server has a daily deal. The clock starts at midnight UTC."""

import asyncio
import json

import pytest

from bot.model.scene import Event, Note
from bot.model.terms import Preference
from bot.services.turn import Turn
from engine.games import FREECELL, KLONDIKE, TRIPEAKS
from engine.legal import legal_moves
from engine.moves import DRAW, Area
from engine.solver.solve import solve
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import steps
from tests.support.winning import LINE, play_daily, play_on, play_through, request_of, stock_easy

DAY = 86_400


async def test_a_day_of_the_daily(any_world):
    world = any_world
    news = world.guild.create_text_channel("news")
    await world.slash(world.admin, "solitaire-admin daily", channel=news)
    line = (await world.stock(KLONDIKE[1], KLONDIKE_EASY)).solution
    ann, bob = await world.slash(world.ann, "daily"), await world.slash(world.bob, "daily")
    assert ann.private
    assert (await ann.game()).position == (await bob.game()).position
    await bob.play(line[:4])
    await world.restart()
    assert "2 plays" in (await world.slash(world.bob, "daily")).text
    await play_through(ann, line, seconds_a_move=1)

    assert "easy" not in ann.text
    assert "Replay" not in ann.buttons
    assert "must wait" in (await world.slash(world.ann, "replay")).text
    ann = await world.slash(world.ann, "daily")
    assert "You won" in ann.text
    shared = await ann.press("Post my result")
    assert not shared.private
    assert "ann won in **52 plays** · 1:15 · unaided · 🔥 1 day" in shared.text
    assert not shared.stored.attachments
    board = await world.slash(world.cat, "daily", board=True)
    assert "🥇 ann · **52 plays** · 1:15" in board.text
    assert "**2.** bob · **2 cards home**" in board.text
    assert "No ranked results" in (await world.slash(world.ann, "leaderboard")).text

    await world.restart(after=DAY)
    await world.restart(after=120)
    assert len(news.history()) == 2
    await bob.play(line[4:8])
    assert "Practice (the daily is over)" in bob.text
    assert "**2 cards home**" in (await shared.press("Day's board")).text
    assert "deal:easy`" in (await world.slash(world.ann, "replay")).text
    await world.stock(KLONDIKE[1])
    await world.slash(world.ann, "daily")
    assert "streak: 1 day (best 1)" in (await world.slash(world.ann, "daily", board=True)).text
    await world.skip(2 * DAY)
    assert (
        "Daily streak: 0 · Best daily: 1"
        in (await world.slash(world.ann, "stats")).stored.attachments[0]["description"]
    )


async def test_nothing_gives_the_days_deal_away(world):
    await world.stock(KLONDIKE[1], KLONDIKE_EASY)
    table = await world.slash(world.ann, "daily")
    await table.press("Draw", "More")
    assert "Co-op" not in table.buttons
    for label in ("Coach", "Restart"):
        assert "must wait" in (await table.press(label)).text
    game = await table.game()
    for action in ("coach", "again"):
        assert (
            "must wait" in (await world.forge(world.ann, table, f"sol:{action}:{game.id}:1:")).text
        )
    assert (
        "public table"
        in (await world.forge(world.ann, table, f"sol:seats:{game.id}:1:everyone")).text
    )
    await table.press("Give up", "Yes, give up")
    assert "must wait" in (await world.forge(world.ann, table, f"sol:review:{game.id}:2:")).text
    data = await (await (await world.slash(world.ann, "privacy")).press("Send my data")).file()
    assert "deck" not in json.loads(data.splitlines()[1])


@pytest.mark.usefixtures("_seeded_search")
async def test_each_server_has_its_own_deal_found_on_demand_if_need_be(world):
    await world.slash(world.admin, "solitaire-admin daily", game="freecell")
    await world.stock(FREECELL)
    here = await (await world.slash(world.ann, "daily")).game()
    other = world.env.create_guild("Elsewhere")
    member, channel = other.add_member(world.env.create_user("dee")), other.create_text_channel("x")
    there = await (await world.slash(member, "daily", place=channel)).game()
    assert (here.rules, there.rules) == (FREECELL, KLONDIKE[1])
    assert there.proven


async def test_twenty_members_who_open_the_day_together_take_one_deal(any_core):
    core = any_core
    for deal in (KLONDIKE_EASY, None):
        await core.stock(KLONDIKE[1], deal)
    requests = [request_of(core, core.member(f"m{n}")) for n in range(20)]
    games = await asyncio.gather(*map(core.services.dailies.attempt, requests))
    assert len({game.position for game in games}) == 1
    assert len(await core.database.fetch("SELECT 1 FROM deal_pool")) == 1


async def slip(world, who, times):
    """Begin the daily, and undo its first play some times. That hides no card, so it is no aid."""
    game, request = await play_daily(world, who, moves=1), request_of(world, who)
    for _ in range(times):
        game = await world.services.play.move(game, request, LINE[1])
        game = await world.services.play.undo(game, request)
    return game


async def test_a_slow_win_in_fewer_plays_stands_first_and_time_only_breaks_ties(any_world):
    world, dee = any_world, any_world.member("dee")
    await play_on(world, world.ann, await slip(world, world.ann, 1), 20)
    await play_daily(world, world.bob, 900)
    await play_daily(world, dee, 800)
    assert (
        "🥇 dee · **52 plays** · 13:20 · unaided\n🥈 bob · **52 plays** · 15:00 · unaided\n"
        "🥉 ann · **53 plays** · 0:20 · unaided"
    ) in (await world.slash(dee, "daily", board=True)).text


async def test_the_count_is_the_same_by_hand_and_with_autoplay(core):
    by_hand, newcomer = await play_daily(core, core.ann), core.member("dee")
    play, request = core.services.play, request_of(core, newcomer)
    game = await core.services.dailies.attempt(request)
    for _ in LINE:
        if game.is_open:
            legal = legal_moves(game.rules, game.seen)
            home = (move for move in legal if move.target.area is Area.FOUNDATION)
            game = await play.move(game, request, next(home, DRAW))
    assert game.depth < len(LINE)
    assert game.position.won
    assert game.plays == by_hand.plays == 52


async def test_unfinished_dailies_take_no_medal_and_tie_by_plays(world):
    await play_on(world, world.ann, await slip(world, world.ann, 1), 5, moves=4)
    await play_daily(world, world.bob, 500, moves=4, wasted=3)
    await play_daily(world, world.cat, moves=1)
    board = await world.slash(world.cat, "daily", board=True)
    assert (
        "**1.** bob · **2 cards home** · 2 plays\n**2.** ann · **2 cards home** · 3 plays\n-#"
        in board.text
    )


async def test_a_struck_daily_leaves_its_podium_and_cannot_be_posted(any_world):
    world = any_world
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    game = await play_daily(world, world.ann, 10)
    await play_daily(world, world.bob, 90)
    table = await world.slash(world.ann, "daily")
    share = table.id_of("Post my result")
    own_day = world.last_post()
    await world.restart(after=DAY)
    podiums = own_day, world.last_post()
    assert all("🥇 ann" in podium.text for podium in podiums)
    await world.slash(world.admin, "solitaire-admin strike", player=world.ann, result=str(game.id))
    await world.env.advance_time(60)
    assert all("🥇 bob" in podium.text and "ann" not in podium.text for podium in podiums)
    assert "struck" in (await world.forge(world.ann, table, share)).text


async def test_the_dailys_game_rotates_by_weekday(any_world):
    world, today = any_world, []
    await world.slash(world.admin, "solitaire-admin daily", draw=3)
    for weekday in (4, 5):
        await world.slash(world.admin, "solitaire-admin daily", game="freecell", weekday=weekday)
    told = await world.slash(world.admin, "solitaire-admin daily", weekday=5)
    assert told.text.endswith(".\n- Friday: **FreeCell**")
    for rules in (KLONDIKE[3], FREECELL):
        await world.stock(rules)
    for _ in ("Thursday", "Friday"):
        today.append((await (await world.slash(world.ann, "daily")).game()).rules)
        await world.restart(after=DAY)
    assert today == [KLONDIKE[3], FREECELL]


async def streak_of(world, who):
    text = (await world.slash(who, "daily", board=True)).text
    return text.partition("streak: ")[2].partition("\n")[0]


@pytest.mark.parametrize(("days_later", "streak"), [(1, 1), (2, 0)])
async def test_a_freecell_daily_joins_a_streak_by_its_first_move(world, days_later, streak):
    await world.slash(world.admin, "solitaire-admin daily", game="freecell")
    line = (await world.stock(FREECELL)).solution
    game = await world.services.dailies.attempt(request_of(world, world.ann))
    await world.skip(days_later * DAY)
    await play_on(world, world.ann, game, line=line, moves=1)
    habit = await world.services.dailies.habit(request_of(world, world.ann))
    assert (len(habit.played), habit.streak.best) == (1, streak)


async def test_a_deal_given_up_with_no_move_is_not_offered_to_save_a_streak(world):
    await play_daily(world, world.ann, 60)
    await world.skip(DAY)
    await stock_easy(world)
    await (await world.slash(world.ann, "daily")).press("More", "Give up", "Yes, give up")
    await world.skip(DAY)
    board = await world.slash(world.ann, "daily", board=True)
    assert "0 days (best 1)" in board.text
    assert "Play yesterday's" not in board.buttons


async def test_a_streak_outlives_a_loss_and_is_mended_by_yesterdays_deal_only(any_world):
    world, ann = any_world, any_world.ann
    await play_daily(world, ann, 60)
    await world.restart(after=DAY)
    await play_daily(world, ann, moves=1)
    assert await streak_of(world, ann) == "2 days (best 2) · 1 day won"

    await world.skip(2 * DAY)  # Nobody opened Saturday's deal.
    board = await world.slash(ann, "daily", board=True)
    assert "0 days (best 2)" in board.text
    assert "would still save a streak of 2 days" in board.text
    await stock_easy(world)
    table = await board.press("Play yesterday's")
    assert table.private
    assert "Practice" in table.text
    won = await play_on(world, ann, await table.game())
    assert won.position.won
    assert await streak_of(world, ann) == "3 days (best 3) · 1 day won"
    again = await board.press("Play yesterday's")
    assert "Post my result" not in again.buttons
    assert "Nobody has scored" in (await again.press("Day's board")).text
    assert "**10 points** · 1 win · 1 day" in (await world.slash(ann, "league")).text

    await world.skip(2 * DAY)  # Sunday's is now too old to count.
    await stock_easy(world)
    stats = await world.slash(ann, "stats")
    [sunday] = [day for day, label in stats.options.items() if label.endswith("· 4 Jan 2026")]
    await (await stats.choose(sunday)).press("Draw")
    assert await streak_of(world, ann) == "0 days (best 3) · 1 day won"
    for day in (int(sunday) + 2, int(sunday) + 3, 1):
        refusal = await world.forge(ann, stats, "sol:pastday:0:0:", str(day))
        assert "Only the last 60 days" in refusal.text


async def test_a_past_daily_leaves_todays_attempt_alone(core):
    today = await play_daily(core, core.ann, moves=2)
    await core.stock(KLONDIKE[1])
    request = request_of(core, core.ann)
    dailies = core.services.dailies
    past = await dailies.past_attempt(request, await dailies.today(request) - 1)
    assert past.position != today.position
    assert (await play_on(core, core.ann, today)).is_clean_win


async def test_the_shared_line_shows_undone_plays_as_a_stall_but_never_free_draws(world):
    await play_daily(world, world.ann, wasted=20)
    await play_on(world, world.bob, await slip(world, world.bob, 13))
    lines = []
    for who in (world.ann, world.bob):
        shared = await (await world.slash(who, "daily")).press("Post my result")
        lines.append(shared.text.splitlines()[3])
    assert lines == ["🚀🚀🚀🚀🚀🚀🚀🚀🚀🚀🏆", "🐌🐌🚀🚀🚀🚀🚀🚀🚀🚀🏆"]


async def test_only_whoever_has_finished_can_watch_the_others(world):
    ann, bob = world.ann, world.bob
    await play_daily(world, ann, 60)
    board = await world.slash(bob, "daily", board=True)
    menu = board.menu["custom_id"]
    assert "Finish your own try" in (await board.choose(str(ann.id))).text
    game = await play_daily(world, bob, moves=2)
    assert "Finish your own try" in (await board.choose(str(ann.id))).text
    assert "no longer on the board" in (await world.forge(ann, board, menu, str(bob.id))).text

    await world.services.play.give_up(game, request_of(world, bob))
    replay = await board.choose(str(ann.id))
    assert replay.private
    assert (await replay.file()).startswith(b"GIF")
    assert "easy" not in replay.text
    await world.services.players.switch(
        ann.id, on=Preference.TEXT_MODE, off=~(Preference.TEXT_MODE)
    )
    words = await world.forge(ann, board, menu, str(bob.id))
    assert len((await words.file()).splitlines()) == 2


async def test_days_on_which_the_bot_was_down_break_no_streak(any_world):
    world = any_world
    await world.slash(world.admin, "solitaire-admin daily", channel=world.channel)
    await play_daily(world, world.ann, 60)
    await world.restart(after=3 * DAY)
    await play_daily(world, world.ann, 60)
    await world.skip(60)
    assert "Server streak: 2 days" in world.last_post().text
    assert await streak_of(world, world.ann) == "2 days (best 2) · 2 days won"
    await world.skip(DAY + 3600)
    await world.restart(after=600)  # A restart is no outage.
    await world.skip(DAY)
    assert await streak_of(world, world.ann) == "0 days (best 2) · 2 days won"


async def test_an_open_table_shows_its_plays_and_the_days_best(world):
    await stock_easy(world)
    table = await world.slash(world.bob, "daily")
    assert "0 plays · no win yet today" in table.text
    await play_daily(world, world.ann, 60)
    await table.play(LINE[:3])
    assert "1 play · best today: 52" in table.text


@pytest.mark.parametrize("hints", [0, None], ids=["new", "from before aids were counted"])
async def test_a_second_wind_leads_from_a_dead_end_to_an_aided_win(any_world, hints):
    world = any_world
    await world.slash(world.admin, "solitaire-admin daily", game="tripeaks")
    await world.stock(TRIPEAKS)
    table = await world.slash(world.ann, "daily")
    game, play, request = await table.game(), world.services.play, request_of(world, world.ann)
    assert "for a dead end" in (await world.forge(world.ann, table, f"sol:wind:{game.id}:0:")).text
    while moves := list(legal_moves(TRIPEAKS, game.seen)):
        game = await play.move(game, request, DRAW if DRAW in moves else moves[0])
    table = await world.slash(world.ann, "daily")
    assert "counts as aided" in table.text
    assert "(aided)" not in table.text

    await world.database.execute("UPDATE games SET hints = ?", hints)
    await table.press("Second wind")
    assert "Daily deal (aided)" in table.text
    assert "Coach" not in table.text
    back = await table.game()
    assert (back.moves, back.scene.marks, back.scene.advice) == (game.moves, (), None)
    for move in solve(TRIPEAKS, back.position, steps(100_000)).moves:
        back = await Turn(world.database, back, request)._advance((move,), Note(Event.MOVED))
    board = await world.slash(world.bob, "daily", board=True)
    assert f"🥇 ann · **{back.moves} moves**" in board.text
    assert "1 second wind" in board.text
