"""These tests cover the coach's line, and the reviews that rest on it."""

from dataclasses import replace
from operator import attrgetter

import pytest

from engine.assists import autoplay
from engine.building.solver.shortcuts import best_shortcut
from engine.deals import Deal
from engine.families import advise, solver_for
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE, SPIDER
from engine.legal import legal_moves
from engine.moves import DRAW
from engine.play import apply, apply_line, positions_along
from engine.search.lines import line_through
from engine.solver.review import review
from engine.solver.savings import savings
from engine.solver.winnable import par_line
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import rest_of_line, steps, winning_deal

key_of = attrgetter("key")


def coached_game(rules, deal):
    """Play each of the coach's moves, and the autoplay after it, as far as the coach has any."""
    position, played = deal.start(rules), ()
    while len(played) < 2 * len(deal.solution) and (rest := rest_of_line(rules, deal, position)):
        assert apply_line(rules, position, rest).won
        click = rest[:1] + autoplay(rules, apply(rules, position, rest[0]))
        position, played = apply_line(rules, position, click), played + click
    return played


def left_the_line(rules, deal, played):
    """List the numbers of moves after which a game was not on its deal's own line."""
    start = deal.start(rules)
    line = {position.layout for position in positions_along(rules, start, deal.solution)}
    return [n for n, p in enumerate(positions_along(rules, start, played)) if p.layout not in line]


@pytest.mark.parametrize("rules", [*KLONDIKE.values(), FREECELL, CAST_OUT_NINES], ids=key_of)
def test_following_the_coach_wins_with_autoplay_and_no_search(rules):
    deal = winning_deal(rules)
    played = coached_game(rules, deal)
    assert apply_line(rules, deal.start(rules), played).won
    assert left_the_line(rules, deal, played)


def test_a_review_with_no_time_to_search_does_not_blame_a_safe_move():
    rules = CAST_OUT_NINES
    deal = winning_deal(rules)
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


def test_the_review_of_a_win_finds_the_costliest_circle_even_if_it_beats_par():
    rules, deal = KLONDIKE[1], KLONDIKE_EASY
    start, line = deal.start(rules), deal.solution

    def shortcut(played, par):
        return savings(solver_for(rules), deal, par, played, lambda: steps(40)).shortcut

    def lap(position):
        return (DRAW,) * (len(position.stock + position.waste) + 1)

    late = lap(apply_line(rules, start, line[:30]))
    played = lap(start) + line[:30] + late + line[30:]
    assert shortcut(line, len(line)) is None
    assert shortcut(played, len(line))[2:] == (lap(start), ())
    assert shortcut(played, len(played) - 1)[2:] == (lap(start), ())


@pytest.mark.parametrize("rules", [KLONDIKE[1], FREECELL, SPIDER[1], CAST_OUT_NINES], ids=key_of)
def test_a_shortcut_is_short_and_the_rest_of_the_game_still_wins_after_it(rules):
    deal = winning_deal(rules)
    start, played = deal.start(rules), deal.solution
    found = best_shortcut(rules, start, played, steps(60))
    assert found.position == apply_line(rules, start, played[: found.after])
    assert found.played == played[found.after :][: len(found.played)]
    assert sum(move != DRAW for move in found.played) <= 10
    whole = line_through(rules, found, played)
    assert apply_line(rules, start, whole).won
    assert len(played) - len(whole) == found.saving > 0


@pytest.mark.parametrize("number", [0, 1])
def test_following_the_coach_does_not_beat_par(number):
    rules, deal = KLONDIKE[1], winning_deal(KLONDIKE[1], number)
    line = par_line(solver_for(rules), deal.start(rules), deal.solution, steps(0))
    assert len(coached_game(rules, deal)) < len(deal.solution)
    assert len(coached_game(rules, replace(deal, solution=line))) >= len(line)


def test_following_hint_does_not_beat_par():
    rules, whole = FREECELL, winning_deal(FREECELL)
    start = apply_line(rules, whole.start(rules), whole.solution[:-50])
    position, hinted = start, 0
    while advice := advise(rules, position):
        position, hinted = apply_line(rules, position, advice.line), hinted + len(advice.line)
    assert position.won
    assert len(par_line(solver_for(rules), start, whole.solution[-50:], steps(200))) <= hinted < 50
