"""The coach's line, and the reviews that rest on it."""

from dataclasses import replace
from random import Random

import pytest

from engine.assists import autoplay
from engine.deals import Deal
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE
from engine.legal import legal_moves
from engine.moves import DRAW
from engine.play import apply, apply_line, positions_along
from engine.solver.review import rest_of_line, review, review_win
from engine.solver.simplify_line import polish
from engine.solver.winnable import proven_deal
from tests.support.samples import steps, winning_deal


def coached_game(rules, deal):
    """Each of the coach's moves, and the autoplay after it, as far as the coach has any."""
    position, played = deal.start(rules), ()
    while len(played) < 2 * len(deal.solution) and (rest := rest_of_line(rules, deal, position)):
        assert apply_line(rules, position, rest).won
        click = rest[:1] + autoplay(rules, apply(rules, position, rest[0]))
        position, played = apply_line(rules, position, click), played + click
    return played


def left_the_line(rules, deal, played):
    """The numbers of moves after which a game was not on its deal's own line."""
    start = deal.start(rules)
    line = {position.layout for position in positions_along(rules, start, deal.solution)}
    return [n for n, p in enumerate(positions_along(rules, start, played)) if p.layout not in line]


@pytest.mark.parametrize(
    "rules", [*KLONDIKE.values(), FREECELL, CAST_OUT_NINES], ids=lambda rules: rules.key
)
def test_following_the_coach_wins_with_autoplay_and_no_search(rules):
    deal = winning_deal(rules)
    played = coached_game(rules, deal)
    assert apply_line(rules, deal.start(rules), played).won
    assert left_the_line(rules, deal, played)


def test_a_review_with_no_time_to_search_does_not_blame_a_safe_move():
    rules = CAST_OUT_NINES
    deal = proven_deal(rules, Random(3), steps(5000))
    played = coached_game(rules, deal)
    played = played[: left_the_line(rules, deal, played)[0]]
    found = review(rules, deal, played, lambda: steps(0))
    assert (found.final, found.alive_until) == ("winnable", len(played))
    assert apply_line(rules, deal.start(rules), played + found.rescue).won


def test_a_position_off_the_line_has_no_rest():
    deal = winning_deal(FREECELL)
    start = deal.start(FREECELL)
    strays = [
        move for move in legal_moves(FREECELL, start) if move.source != deal.solution[0].source
    ]
    assert rest_of_line(FREECELL, deal, start) == deal.solution
    assert rest_of_line(FREECELL, deal, apply(FREECELL, start, strays[-1])) is None
    assert rest_of_line(FREECELL, replace(deal, solution=()), start) is None


def test_a_review_starts_after_the_prelude():
    rules, whole = KLONDIKE[3], winning_deal(KLONDIKE[3])
    deal = Deal(whole.deck, prelude=whole.solution[:40])
    found = review(rules, deal, whole.solution[40:45], lambda: steps(2000))
    assert (found.final, found.alive_until) == ("winnable", 5)
    assert apply_line(rules, deal.start(rules), whole.solution[40:45] + found.rescue).won


def test_the_review_of_a_win_finds_the_costliest_detour():
    rules, deal = KLONDIKE[1], winning_deal(KLONDIKE[1])
    start = deal.start(rules)
    line = polish(rules, start, deal.solution)
    deal = replace(deal, solution=line, par=len(line))
    assert review_win(rules, deal, line, steps(0)).detour is None

    def lap(position):
        return (DRAW,) * (len(position.stock + position.waste) + 1)

    late = lap(apply_line(rules, start, line[:60]))
    played = lap(start) + line[:60] + late + line[60:]
    found = review_win(rules, deal, played, steps(0))
    assert (found.moves, found.par) == (len(played), len(line))
    assert (found.detour.played, found.detour.shorter, found.detour.cost) == (lap(start), (), 25)
    assert found.detour.position == apply_line(rules, start, played[: found.detour.after])
    assert 1 < len(late) < 25


def test_a_win_of_a_deal_with_no_par_is_set_against_the_solvers_line():
    rules, deal = KLONDIKE[3], winning_deal(KLONDIKE[3])
    found = review_win(rules, Deal(deal.deck), deal.solution, steps(500))
    assert found.par < found.moves
    detour = found.detour
    ends = [apply_line(rules, detour.position, way) for way in (detour.played, detour.shorter)]
    assert ends[0].layout == ends[1].layout
    assert detour.played == deal.solution[detour.after :][: len(detour.played)]
    assert detour.cost > 0
