"""These tests cover TriPeaks and Pyramid, apart from what is in `test_properties.py`."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.terms import Preference
from cogs.learn.cog import example_of
from cogs.learn.screens import rules_screen
from engine.assists import pressed
from engine.cards import format_cards, parse_cards
from engine.clearing.rules import Neighbours, Pairs, spread
from engine.deals import Deal, random_deal
from engine.families import advise, solver_for
from engine.games import PYRAMID, TRIPEAKS
from engine.legal import legal_moves
from engine.moves import DISCARDS, DRAW, UPCARD, WASTE, format_line, parse_line, parse_move
from engine.play import IllegalMove, apply_line
from engine.position import seen_by_player
from engine.solver.savings import savings
from engine.solver.solve import solve
from engine.solver.winnable import proven_deal
from render.table import table_png
from tests.support.rigged import PAIRS_DEAL, PEAKS_DEAL
from tests.support.samples import steps, wander, winning_deal

both = pytest.mark.parametrize("rules", [TRIPEAKS, PYRAMID], ids=lambda rules: rules.key)


def after(rules, line):
    deal = PEAKS_DEAL if rules is TRIPEAKS else PAIRS_DEAL
    return apply_line(rules, deal.start(rules), parse_line(line))


def test_tripeaks_is_dealt_from_the_top_and_a_card_turns_once_both_above_it_have_gone():
    start = TRIPEAKS.opening(TRIPEAKS.pack)
    assert b"".join((*start.columns, start.waste, start.stock)) == TRIPEAKS.pack
    assert (start.face_down, len(start.stock)) == ((1,) * 18 + (0,) * 10, 23)
    assert TRIPEAKS.covers[:4] == ((3, 4), (5, 6), (7, 8), (9, 10))
    assert (TRIPEAKS.covers[8], TRIPEAKS.covers[17]) == ((16, 17), (26, 27))
    assert [after(TRIPEAKS, line).face_down[9] for line in ("t19>w", "t19>w t20>w")] == [1, 0]


def test_kings_and_aces_meet_and_a_draw_ends_the_run():
    assert format_line(legal_moves(TRIPEAKS, after(TRIPEAKS, ""))) == "t19>w d"
    assert after(TRIPEAKS, "t19>w t20>w t21>w").streak == (3, 3)
    assert after(TRIPEAKS, "t19>w t20>w t21>w d").streak == (0, 3)


def test_pyramid_pairs_come_from_the_pyramid_the_stock_and_the_waste():
    assert format_line(legal_moves(PYRAMID, after(PYRAMID, ""))) == "t22>x t23>t24 t25>u d"
    assert "u>w" in format_line(legal_moves(PYRAMID, after(PYRAMID, "d")))
    assert after(PYRAMID, "t24>t23").layout == after(PYRAMID, "t23>t24").layout
    paired = after(PYRAMID, "t22>x d t25>w")
    assert (format_cards(paired.discards), paired.cards_home) == ("KS AH QC", 2)


def test_pyramid_shows_the_stocks_top_card_alone_and_allows_three_passes():
    seen = seen_by_player(after(PYRAMID, ""))
    assert (seen.upcard, len(set(seen.stock))) == (parse_cards("QC"), 1)
    assert after(PYRAMID, "d " * 25)[:6] == after(PYRAMID, "")[:6]
    assert not PYRAMID.can_draw(after(PYRAMID, "d " * 74))


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        (TRIPEAKS, "t20>w", "A♤ can't go on Q♧: it must be one rank up or down."),
        (TRIPEAKS, "t1>w", "That card is still covered."),
        (TRIPEAKS, "t19>t20", "A card can only go to the waste."),
        (TRIPEAKS, "t19>f1", "TriPeaks has no pile f1."),
        (PYRAMID, "t23>t25", "6♥ and A♥ don't add up to 13."),
        (PYRAMID, "t23>x", "Only a King goes by itself."),
        (PYRAMID, "t25>w", "There is no card there."),
    ],
)
def test_a_refusal_says_why(rules, move, reason):
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        after(rules, move)


@both
@given(seed=st.integers(0, 10**6), length=st.integers(0, 70))
def test_a_press_folds_only_forced_draws_and_a_dead_end_is_real(rules, seed, length):
    position = wander(rules, seed, length)
    is_stuck, can_play = rules.is_stuck(seen_by_player(position)), False
    while rules.can_draw(position):
        can_play |= legal_moves(rules, position) != [DRAW]
        for _ in pressed(rules, position, DRAW)[1:]:
            position = rules.advance(position, DRAW)
            assert legal_moves(rules, position) == [DRAW]
        position = rules.advance(position, DRAW)
        assert legal_moves(rules, position) != [DRAW]
    assert not (is_stuck and (can_play or legal_moves(rules, position)))


def fewest_moves(rules, start):
    """Try every legal move, breadth first, with none of the solver's shortcuts."""
    layer, moves = {start.layout: start}, 0
    while layer and not any(position.won for position in layer.values()):
        later = (rules.advance(p, move) for p in layer.values() for move in legal_moves(rules, p))
        layer, moves = {position.layout: position for position in later}, moves + 1
    return moves if layer else None


@pytest.mark.parametrize("removal", [Neighbours(), Neighbours(wraps=False), Pairs(1), Pairs(2)])
def test_the_solver_agrees_with_plain_search(removal):
    rules = replace(PYRAMID, spread=spread([2], [1, 3], [0, 2, 4]), removal=removal)
    ranks = (12, 0, 1, 2, 3) if isinstance(removal, Neighbours) else (4, 5, 6, 7, 12)
    cards, random, wins = [card for card in rules.pack if card % 13 in ranks], Random(0), 0
    for _ in range(40):
        start = rules.opening(bytes(random.sample(cards, 13)))
        for _ in range(random.randrange(4)):
            start = rules.advance(start, random.choice(legal_moves(rules, start)))
        answer, fewest = solve(rules, start, steps(1000), short=True), fewest_moves(rules, start)
        assert answer.verdict == ("unwinnable" if fewest is None else "winnable")
        if fewest:
            assert len(answer.moves) <= fewest + rules.in_pairs
        wins += fewest is not None
    assert 5 <= wins <= 35  # Both verdicts were tested.


@both
def test_hint_wins_some_deals(rules):
    def wins(position):
        while advice := advise(rules, seen_by_player(position)):
            position = apply_line(rules, position, advice.line)
        return position.won

    assert any(wins(random_deal(rules, Random(seed)).start(rules)) for seed in range(8))


def test_the_review_of_a_win_finds_a_draw_that_was_wasted_early():
    deal = winning_deal(PYRAMID)
    start = deal.start(PYRAMID)
    line = solver_for(PYRAMID).shortened(start, deal.solution, steps(1000))
    after, pair = next(
        (n, move)
        for n, move in enumerate(line)
        if UPCARD in move[:2] and WASTE not in move[:2] and move.target != DISCARDS
    )
    late = parse_move(str(pair).replace(str(UPCARD), str(WASTE)))
    played = (*line[:after], DRAW, late, *line[after + 1 :])
    assert apply_line(PYRAMID, start, played).won
    review = savings(solver_for(PYRAMID), deal, len(line), played, lambda: steps(30))
    assert (review.shortcut.after, review.shortcut.better) == (after, (pair,))


def test_the_review_of_a_win_shows_an_ending_with_fewer_draws():
    deal = winning_deal(PYRAMID)
    *most, last = deal.solution
    end = apply_line(PYRAMID, deal.start(PYRAMID), most)
    lap = (DRAW,) * (len(end.stock + end.upcard + end.waste) + 1)
    played = (*most, *lap, last)
    review = savings(solver_for(PYRAMID), deal, len(deal.solution), played, lambda: steps(30))
    assert (review.shortcut.saving, review.shortcut.better) == (len(lap), (last,))


@cache
def golf():
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
    names = {}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names["GOLF"]


def test_golf_is_a_declaration():
    rules = golf()
    deal = proven_deal(rules, Random(5), steps(20000))
    assert apply_line(rules, deal.start(rules), deal.solution).cards_home == rules.goal.cards == 35
    start = Deal(parse_cards("AS") * 28 + parse_cards("KS QS 2S 2S 2S 2S 2S AH")).start(rules)
    assert rules.why_illegal(start, parse_move("t29>w"))
    assert not rules.why_illegal(start, parse_move("t31>w"))
    screen = rules_screen(rules, example_of(rules), Preference.GUIDES)
    assert "Kings and Aces don't meet." in screen.body[0]
    assert table_png(screen.picture.draw).startswith(b"\x89PNG")
