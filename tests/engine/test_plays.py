"""These tests cover what a daily asks of the engine: plays, their par, and a deal's ease."""

from random import Random

import pytest

from engine.deals import deal_from_code
from engine.games import CAST_OUT_NINES, KLONDIKE, PYRAMID, TRIPEAKS
from engine.moves import parse_line
from engine.play import apply_line, count_plays, plays_are_moves
from engine.solver.grading import GAMES, Band, ease, is_in_band
from engine.solver.winnable import fewest_plays, winnable_deal
from tests.support.samples import steps, winning_deal


@pytest.mark.parametrize(("rules", "plays"), [(KLONDIKE[3], 1), (CAST_OUT_NINES, 3), (PYRAMID, 3)])
def test_only_a_stock_that_goes_round_without_limit_is_free(rules, plays):
    assert count_plays(rules, parse_line("d d w>t1")) == plays
    assert plays_are_moves(rules) == (plays == 3)


def test_par_in_plays_spends_draws_to_save_plays():
    rules = KLONDIKE[3]
    deal = winning_deal(rules)
    line = fewest_plays(rules, deal, steps(150))
    assert apply_line(rules, deal.start(rules), line).won
    assert count_plays(rules, line) < count_plays(rules, deal.solution)


def test_a_deal_can_be_asked_for_by_how_often_the_careless_player_wins_it():
    deal = winnable_deal(TRIPEAKS, Random(0), steps(20_000), band=Band(0.6, 0.8))
    assert 0.6 <= int(ease(TRIPEAKS, deal.start(TRIPEAKS))) / GAMES <= 0.8


def test_a_band_holds_its_ends_and_nothing_beyond():
    start = deal_from_code(TRIPEAKS, "banana").start(TRIPEAKS)
    rate = int(ease(TRIPEAKS, start)) / GAMES
    assert is_in_band(TRIPEAKS, start, Band(rate, rate))
    assert not is_in_band(TRIPEAKS, start, Band(rate + 0.01, 1))
    assert not is_in_band(TRIPEAKS, start, Band(0, rate - 0.01))
