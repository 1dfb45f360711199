"""TriPeaks and Pyramid are played in chat."""

import pytest
from discord import ButtonStyle

from bot.services.review_of_loss import loss_report
from bot.services.review_of_win import win_report
from bot.services.review_reports import PastGame
from engine.cards import parse_cards
from engine.forced import forced_line
from engine.games import PYRAMID, TRIPEAKS
from engine.moves import DRAW, parse_line
from engine.play import apply_line
from engine.search.lines import Shortcut, cards_moved
from engine.search.stepwise import Verdict
from engine.solver.blame import Blame
from engine.solver.review import Review
from engine.solver.savings import Savings
from tests.support.rigged import PAIRS_DEAL, PEAKS_DEAL, spread_deal
from tests.support.samples import winning_deal
from tests.support.winning import request_of

both = pytest.mark.parametrize("rules", [TRIPEAKS, PYRAMID], ids=lambda rules: rules.key)


async def play_to(world, table, line, left):
    """Play through the services, until so many of the line's moves are left."""
    game, request = await table.game(), request_of(world, table.who)
    while game.moves < len(line) - left:
        game = await world.services.play.move(game, request, line[game.moves])
    await world.catch_up()


STANDING = ["Draw", "Undo", "Hint", "More"]


async def test_tripeaks_counts_the_run_and_one_press_makes_every_forced_draw(world):
    table, _ = await world.deal(world.ann, TRIPEAKS, PEAKS_DEAL)
    assert table.rows[:3] == [["K♤"], ["Redo", "Learn in two minutes"], STANDING]
    await table.press("K♤", "Undo")
    assert "(aided)" not in table.text
    assert (
        "**3 of 28 cleared**\n2♥ to the waste\n-# run 3, longest 3"
        in (await table.press("K♤", "A♤", "2♥")).text
    )
    await table.press("Draw")
    assert "7 moves" in table.text
    assert "Drew 3 cards\n-# No move with 5♧ 5♦" in table.text
    assert "Ranked (aided)" in (await table.press("Undo")).text


@pytest.mark.parametrize(
    ("rules", "deal", "rule"),
    [(TRIPEAKS, PEAKS_DEAL, "one rank up or down"), (PYRAMID, PAIRS_DEAL, "add up to 13")],
    ids=["tripeaks", "pyramid"],
)
async def test_a_new_table_states_the_games_rule(world, rules, deal, rule):
    table, _ = await world.deal(world.ann, rules, deal)
    assert rule in table.text


async def test_a_pair_is_one_press_and_is_told_after_a_restart(world):
    table, _ = await world.deal(world.ann, PYRAMID, PAIRS_DEAL)
    assert table.rows[0] == ["K♤", "6♥+7♧", "A♥+Q♧"]
    assert "**2 of 28 cleared**\n6♥ with 7♧\n-# pass 1 of 3" in (await table.press("6♥+7♧")).text
    await world.restart()
    assert "Undid 6♥ with 7♧" in (await table.press("Undo")).text
    assert "(aided)" not in table.text
    assert "Ranked (aided)" in (await table.press("A♥+Q♧", "Undo")).text


async def test_with_guides_off_each_free_card_has_a_button_and_text_mode_has_the_rows(world):
    await world.slash(world.ann, "settings", guides=False, text_mode=True)
    table, _ = await world.deal(world.ann, PYRAMID, PAIRS_DEAL)
    assert "Row 7: [K♤] [6♥] [7♧] [A♥] [2♤] [2♥] [2♦]" in table.text.replace("\n", " ")
    assert "2♤ has no partner:\n-# it needs any Jack." in (await table.press("2♤")).text
    assert "Row 7: [K♤] – – [A♥]" in (await table.press("7♧")).text


@both
async def test_a_win_at_28_cards_is_ranked_reviewed_and_replayed(any_world, rules):
    world = any_world
    table, line = await world.deal(world.ann, rules)
    await play_to(world, table, line, left=1)
    board = await world.slash(world.bob, "leaderboard", game=rules.game)
    assert "cards cleared**" in board.text
    assert "home" not in board.text
    await table.choose(str(line[-1]))
    assert f"and {len(line)} moves" in table.text
    assert "**#1**" in table.text
    board = await world.slash(world.bob, "leaderboard", game=rules.game, by="moves")
    assert f"🥇 ann · **{len(line)} moves**" in board.text
    assert f"Won in **{len(line)} moves**" in (await table.press("Review")).text


@both
async def test_the_coach_marks_one_button(world, rules):
    table, line = await world.deal(world.ann, rules, winning_deal(rules))
    await play_to(world, table, line, left=3)
    await table.press("More", "Coach", "Coach me")
    while "You won" not in table.text:
        [blue] = table.styled(ButtonStyle.primary)
        await table.press(blue)


async def test_a_dead_end_is_announced_and_counted_in_cards_cleared(world):
    table, _ = await world.deal(world.ann, TRIPEAKS, PEAKS_DEAL)
    await table.press("K♤", "A♤", "2♥")
    for _ in range(30):
        if "No moves left" not in table.text:
            can_draw = (await table.game()).position.stock
            await table.press("Draw" if can_draw else table.rows[0][0])
    assert "No moves left" in table.text
    await table.press("More", "Give up", "Yes, give up")
    assert " of 28 cards cleared" in table.text


async def test_the_crowd_votes_for_a_pair_with_no_guide_and_its_kings_go_by_themselves(world):
    await world.stock(PYRAMID, PAIRS_DEAL)
    table = await world.slash(world.ann, "crowd", game="pyramid")
    assert "K♤" not in table.buttons
    assert not table.styled(ButtonStyle.success)
    assert "6♥+7♧ ×1" in (await table.press("6♥+7♧")).text
    await world.env.advance_time(21)
    await world.catch_up()
    assert "6♥ with 7♧" in table.text


@both
def test_no_draw_is_forced_once_the_game_is_won(rules):
    deal = winning_deal(rules)
    won = apply_line(rules, deal.start(rules), deal.solution)
    assert rules.can_draw(won)
    assert forced_line(rules, won) == ()


async def test_a_review_counts_presses_of_draw(world):
    table, _ = await world.deal(world.ann, TRIPEAKS, PEAKS_DEAL)
    await table.press("K♤", "A♤", "2♥")
    past = PastGame(await table.game(), PEAKS_DEAL, [parse_line("t19>w t20>w t21>w")], [], False)
    await table.press("Draw")
    rescue = (DRAW, DRAW, DRAW, *parse_line("t22>w"))
    assert "7♤" in table.buttons
    assert (
        "1. Draw once, then 7♤"
        in loss_report(past, Review(Verdict.WINNABLE, 3, rescue), Blame()).text
    )


async def test_a_review_says_that_cards_which_moved_once_need_not_have(world):
    table, _ = await world.deal(world.ann, PYRAMID, PAIRS_DEAL)
    played, better = parse_line("t23>t24 d"), parse_line("d")
    past = PastGame(await table.game(), PAIRS_DEAL, [played], [1, 2], False)
    shortcut = Shortcut(0, PAIRS_DEAL.start(PYRAMID), played, better)
    report = win_report(past, None, Savings(better, shortcut))
    assert "There was no need to move 6♥, 7♧." in report.text


def test_a_review_counts_both_cards_of_a_pair_as_moved():
    moved = cards_moved(PYRAMID, PAIRS_DEAL.start(PYRAMID), parse_line("t23>t24"))
    assert set(moved) == set(parse_cards("6H 7C"))


async def test_a_vote_for_a_pair_lapses_when_either_card_changes(world):
    table, _ = await world.deal(world.ann, PYRAMID, spread_deal("KS 6H 7C AH 2S 2H 2D", "QC QD"))
    await table.by(world.bob).press("A♥+Q♧")
    assert "💡" in (await table.press("K♤")).text
    await table.press("Draw")
    assert "A♥+Q♦" in table.buttons
    assert "💡" not in table.text
