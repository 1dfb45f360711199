"""Puzzles go from the channel's post to the board, and real worker processes judge them."""

import json
from dataclasses import replace
from functools import partial

import pytest

from bot.contests.puzzle import store as puzzles
from bot.contests.puzzle.library import starters
from bot.contests.puzzle.model import level_after, trap_in
from bot.model.choice import choice_of, line_of, parse_choice
from bot.storage import history, strikes
from bot.storage.schema import opened
from bot.storage.transfer import copy_all
from engine.building.progress import arrangement, choices
from engine.cards import UNSEEN
from engine.grade import Grade
from engine.play import apply_line, positions_along
from engine.puzzles.judge import Judgement, Outcome, is_solved
from tests.engine.test_puzzles import obvious_tap, played

STARTERS = starters()


async def press_move(table, choice):
    """Use the control that the table offers for a move, whichever cell or space that goes to."""
    game, world = await table.game(), table.world

    def outcome(choice):
        line = line_of(game.rules, game.seen, choice)
        return arrangement(game.rules, apply_line(game.rules, game.position, line))

    offers = [(b["custom_id"], b["custom_id"].split(":")[-1]) for b in table.buttons.values()]
    offers = [(custom_id, move, ()) for custom_id, move in offers if ":move:" in custom_id]
    for menu in (part for part in table.parts if part["type"] == 3):
        offers += [(menu["custom_id"], o["value"], [o["value"]]) for o in menu["options"]]
    [(custom_id, _, values)] = [o for o in offers if outcome(parse_choice(o[1])) == outcome(choice)]
    await world.forge(table.who, table, custom_id, *values)


async def solve(table):
    """Press the table's own buttons, and return how many were pressed."""
    for presses in range(11):
        if not (game := await table.game()).is_open:
            return presses
        await press_move(table, await winning_choice(table.world, game))
    raise AssertionError("Ten decisions did not solve it.")


async def winning_choice(world, game):
    """Find the solution's next move, in a position that may have used other cells and spaces."""
    rules, deal = game.rules, await history.deal_of(world.database, game)
    along = positions_along(rules, deal.start(rules), deal.solution)
    done = {arrangement(rules, position): moves for moves, position in enumerate(along)}

    def progress(line):
        after = played(rules, game.position, line)
        return len(done) if is_solved(rules, after) else done.get(arrangement(rules, after), -1)

    return choice_of(rules, game.seen, max(choices(rules, game.position), key=progress))


async def miss(table):
    game = await table.game()
    await press_move(table, obvious_tap(await puzzles.load(table.world.database, game.contest_id)))


async def keep_only(world, kept):
    await world.services.puzzles.library.short_levels()
    async with world.database.transaction() as transaction:
        await transaction.execute("DELETE FROM puzzles")
        await puzzles.add(transaction, kept)


async def test_the_post_shows_who_solved_it_first_time(any_world):
    world = any_world
    post = await world.slash(world.ann, "puzzle")
    assert not post.private
    assert "Easy" in post.text
    anns, bobs, cats = [
        await post.by(who).press("Try it") for who in (world.ann, world.bob, world.cat)
    ]
    assert anns.private
    seen = (await anns.game()).seen
    assert UNSEEN not in b"".join((*seen.columns, seen.stock))
    await solve(cats)
    await miss(bobs)
    await bobs.press("Undo")
    await solve(bobs)
    assert "Only a first try scores" in bobs.text
    await world.restart(after=5)
    await solve(anns)
    assert "Solved first time" in anns.text
    assert "+1 point" in anns.text
    await world.env.settle()
    assert "猫 \\@everyone\N{POP DIRECTIONAL ISOLATE}, ann\n-# 1 player has missed it." in post.text
    board = await post.press("Board")
    assert "🥈 ann · **1 point** · 1 puzzle" in board.text
    assert "bob" not in board.text
    assert "hasn't played yet" in (await world.slash(world.ann, "stats")).text


@pytest.mark.parametrize("puzzle", STARTERS[::20] + STARTERS[-2:])
async def test_a_losing_move_is_told_at_once_and_hints_then_lead_to_the_win(world, puzzle):
    await keep_only(world, [puzzle])
    table = await world.slash(world.ann, "puzzle", private=True)
    assert "Hint" not in table.buttons
    forged_hint = table.id_of("Undo").replace("undo", "hint")
    assert "no hints on a first try" in (await world.forge(world.ann, table, forged_hint)).text
    await miss(table)
    lost = await table.game()
    assert "That move loses" in table.text
    assert trap_in(lost.scene).reason in table.text
    assert lost.scene.marks[-1].pile == trap_in(lost.scene).pile
    assert list(table.buttons) == ["Undo", "Next"]
    for action in ("skip", "hint", "coach"):
        await world.forge(world.ann, table, table.id_of("Undo").replace("undo", action))
        assert await table.game() == lost
    await table.press("Undo")
    for _ in range(puzzle.decisions):
        await table.press("Hint")
        await table.press(*(name for name, button in table.buttons.items() if button["style"] == 1))
    assert (await table.game()).position.won
    assert "tried every puzzle" in (await table.press("Next puzzle")).text


async def test_levels_follow_results_and_no_puzzle_comes_twice(world):
    table, met, headings = await world.slash(world.ann, "puzzle", private=True), set(), []
    for play in (solve, solve, miss, solve):
        met.add((await table.game()).contest_id)
        headings.append(table.text.split(" · ")[1])
        await play(table)
        await table.press("Next" if play is miss else "Next puzzle")
    assert headings == ["Easy", "Easy", "Medium", "Easy"]
    assert len(met) == 4
    assert len(await world.services.players.open_games(world.ann.id)) == 1
    board = await world.slash(world.ann, "puzzle", board=True)
    assert "your streak is 1, and your best is 2" in board.text


@pytest.mark.parametrize("private", [True, False])
async def test_next_keeps_a_level_that_was_asked_for_and_says_how_many_moves(world, private):
    table = await world.slash(world.ann, "puzzle", level="hard", private=private)
    if not private:
        table = await table.press("Try it")
    for _ in range(2):
        await miss(table)
        await table.press("Next")
        puzzle = await puzzles.load(world.database, (await table.game()).contest_id)
        assert "Hard" in table.text
        assert f"takes {puzzle.decisions} moves" in table.text


async def test_tries_count_in_the_order_in_which_they_were_decided(any_world):
    world = any_world
    first, second, third = [await world.slash(world.ann, "puzzle", private=True) for _ in range(3)]
    for play, table in ((solve, second), (miss, first)):
        await world.env.advance_time(1)
        await play(table)
    assert "your streak is 0" in (await world.slash(world.ann, "puzzle", board=True)).text
    await world.env.advance_time(1)
    await solve(third)
    await world.env.advance_time(1)
    await solve(await first.press("Undo"))
    assert await puzzles.results_of(world.database, world.ann.id) == [True, False, True]


async def test_stored_puzzles_get_their_true_length_and_their_posts_play_on(any_world):
    world, starter = any_world, STARTERS[19]
    await keep_only(world, [replace(starter, decisions=7)])
    post = await world.slash(world.ann, "puzzle")
    async with world.database.transaction() as transaction:
        await transaction.execute("UPDATE puzzles SET measured = 0")
    await world.restart()
    table = await post.press("Try it")
    assert "Easy" in table.text
    assert await solve(table) == 4


async def test_a_stored_puzzle_that_is_no_starter_is_measured_by_a_worker(world):
    library, workers, puzzle = (
        world.services.puzzles.library,
        world.services.workers,
        STARTERS[19],
    )
    await keep_only(world, [replace(puzzle, decisions=7)])
    async with world.database.transaction() as transaction:
        await transaction.execute("UPDATE puzzles SET measured = 0")
    assert [await library.measure_one(workers) for _ in range(2)] == [True, False]
    assert "Easy" in (post := await world.slash(world.ann, "puzzle")).text
    assert "It takes 4 moves" in post.text


def test_the_ladder_has_a_top_and_a_bottom():
    assert level_after([True] * 50) is Grade.HARD
    assert level_after([True] * 50 + [False] * 2) is Grade.MEDIUM
    assert level_after([False] * 50 + [True] * 2) is Grade.MEDIUM


async def test_only_the_first_try_counts_however_a_second_is_got(world):
    post = await world.slash(world.ann, "puzzle", level="hard")
    assert "Hard" in post.text
    first = await (await post.press("Try it")).game()
    await world.env.advance_time(3)
    table = await post.press("Try it")
    assert (await table.game()).id == first.id
    await world.forge(world.ann, table, table.id_of("Undo").replace("undo", "quit"))
    await world.env.advance_time(3)
    again = await table.press("Try again")
    assert await solve(again) >= 8
    assert "Nobody has solved" in (await again.press("Board")).text


async def test_a_server_is_not_posted_a_puzzle_twice_nor_too_many(world):
    posts = [await world.slash(world.ann, "puzzle") for _ in range(6)]
    assert len({post.id_of("Try it") for post in posts[:5]}) == 5
    assert posts[5].private
    gone = await world.forge(world.ann, posts[0], "sol:try:7:0:")
    assert "no longer stored" in gone.text


async def test_a_puzzle_that_the_judge_cannot_settle_is_withdrawn_and_costs_nothing(
    world, monkeypatch
):
    await keep_only(world, STARTERS[:1])
    post = await world.slash(world.ann, "puzzle")
    anns, bobs = await post.press("Try it"), await post.by(world.bob).press("Try it")
    await miss(anns)
    assert await puzzles.results_of(world.database, world.ann.id) == [False]
    monkeypatch.setattr("bot.contests.puzzle.turn.judge", unsure)
    await miss(bobs)
    assert "First try" in bobs.text
    assert await puzzles.results_of(world.database, world.ann.id) == []
    assert "tried every puzzle" in (await world.slash(world.cat, "puzzle")).text


def unsure(rules, position):
    return Judgement(Outcome.UNSETTLED)


async def test_a_damaged_puzzle_is_passed_over(world):
    await keep_only(world, [STARTERS[0], STARTERS[-1]])
    async with world.database.transaction() as transaction:
        await transaction.execute("UPDATE puzzles SET record = '{' WHERE level = 'easy'")
    assert "Hard" in (await world.slash(world.ann, "puzzle")).text


async def test_mining_refills_the_level_that_is_short(world, monkeypatch):
    await keep_only(world, STARTERS[20:])
    library = world.services.puzzles.library
    assert await library.short_levels() == [Grade.EASY]
    monkeypatch.setattr("bot.contests.puzzle.library.find_puzzle", partial(found, STARTERS[0]))
    await library.mine(world.services.workers, [Grade.EASY])
    assert "Easy" in (await world.slash(world.ann, "puzzle")).text


def found(puzzle, levels, seconds):
    return puzzle if puzzle.level in levels else None


async def test_tries_are_exported_erased_and_kept_off_the_board_by_a_ban(any_world):
    world = any_world
    await solve(await (await world.slash(world.ann, "puzzle")).press("Try it"))
    await world.services.moderation.set_banned(world.guild.id, world.ann.id, True)
    assert "Nobody has solved" in (await world.slash(world.bob, "puzzle", board=True)).text
    page = await world.slash(world.ann, "privacy")
    player, game = map(json.loads, (await (await page.press("Send my data")).file()).splitlines())
    assert player["puzzle_tries"][0]["game_id"] == game["id"]
    await page.press("Delete my data", "Yes, delete it all")
    assert not await world.database.fetch("SELECT * FROM puzzle_tries")


async def test_the_board_leaves_out_a_member_who_has_left(any_world):
    world = any_world
    await solve(await world.slash(world.ann, "puzzle", private=True))
    assert "ann" in (await world.slash(world.bob, "puzzle", board=True)).text
    async with world.database.transaction() as transaction:
        await strikes.set_departed(transaction, world.guild.id, world.ann.id, 0, True)
    assert "Nobody has solved" in (await world.slash(world.bob, "puzzle", board=True)).text


async def test_puzzles_move_to_postgresql_whole(world, postgres_url):
    post = await world.slash(world.ann, "puzzle")
    await solve(await post.press("Try it"))
    async with opened(postgres_url) as target:
        await copy_all(world.database, target, lambda rows: None)
        [leader] = await puzzles.solvers(target, world.guild.id, season=1)
        [place] = await target.fetch("SELECT guild_id, message_id FROM posts")
    assert (leader.player_id, *place) == (world.ann.id, world.guild.id, post.id)


async def test_a_post_is_kept_up_to_date_in_a_server_that_the_bot_has_not_joined(
    world, monkeypatch
):
    monkeypatch.setattr(world.bot, "is_member_of", lambda guild_id: False)
    post = await world.slash(world.ann, "puzzle")
    table = await post.by(world.bob).press("Try it")
    assert table.private
    await solve(table)
    assert "Solved first time: bob" in post.text
    assert not world.requests("PATCH", "/channels")


async def test_a_sixth_open_first_try_ends_the_stalest_which_is_a_miss_if_it_was_begun(world):
    first = await world.slash(world.ann, "puzzle", private=True)
    await press_move(first, await winning_choice(world, await first.game()))
    for _ in range(6):
        await world.env.advance_time(1)
        await world.slash(world.ann, "puzzle", private=True)
    assert len(await world.services.players.open_games(world.ann.id)) == 5
    assert await puzzles.results_of(world.database, world.ann.id) == [False]
