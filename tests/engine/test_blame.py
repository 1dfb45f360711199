"""A review tells a mistake from bad luck, by what the player could see."""

from random import Random

import pytest

from benchmarks.reviews import play
from engine.advice import Advice, Why
from engine.families import advise
from engine.games import CAST_OUT_NINES, PYRAMID, TRIPEAKS
from engine.moves import DRAW, WASTE
from engine.play import apply_line
from engine.position import seen_by_player
from engine.search.stepwise import Verdict
from engine.solver.blame import Odds, Reach, Stranded, blame
from engine.solver.review import Review, review
from engine.solver.winnable import proven_deal
from tests.support.samples import steps, winning_deal


def losses(rules, seeds, slips):
    """Yield each lost game's review and blame, with its start and its moves."""
    for random in map(Random, seeds):
        deal = proven_deal(rules, random, steps(10_000))
        start, presses = deal.start(rules), list(play(rules, deal, random, slips))
        played = sum(presses, ())
        if not apply_line(rules, start, played).won:
            found = review(rules, deal, played, lambda: steps(2000))
            yield found, blame(rules, start, presses, found, steps(3000)), start, played


def test_whoever_follows_hint_in_tripeaks_is_never_blamed():
    verdicts = [verdict for _, verdict, *_ in losses(TRIPEAKS, range(8), slips=0)]
    assert len(verdicts) >= 4
    assert all(mistake is None and isinstance(excuse, Advice) for mistake, excuse in verdicts)


def test_a_careless_player_is_shown_the_losing_mistake_or_the_last_before_the_luck():
    kinds = set()
    for found, (mistake, excuse), start, played in losses(TRIPEAKS, range(8), slips=0.4):
        if mistake and isinstance(mistake.proof, Reach) and found.is_settled:
            seen = seen_by_player(apply_line(TRIPEAKS, start, played[: mistake.after]))
            assert mistake.better == advise(TRIPEAKS, seen).line != (played[mistake.after],)
            assert sum(mistake.proof.better) > sum(mistake.proof.played)
            assert (
                mistake.after < found.alive_until if excuse else mistake.after == found.alive_until
            )
            kinds.add(excuse is None)
    assert kinds == {True, False}


@pytest.mark.parametrize(("seed", "is_mistake"), [(2, False), (22, True)])
def test_a_move_that_is_not_hints_is_judged_by_its_odds(seed, is_mistake):
    [(_, (mistake, excuse), *_)] = losses(TRIPEAKS, [seed], slips=0.4)
    odds = mistake.proof if is_mistake else excuse
    assert isinstance(odds, Odds)
    assert (odds.better > odds.played + 5) == is_mistake


def test_the_card_that_a_pair_strands_is_named():
    [(found, (mistake, _), start, played)] = losses(PYRAMID, [3], slips=0.4)
    assert isinstance(mistake.proof, Stranded)
    before, after = (apply_line(PYRAMID, start, played[: found.alive_until + n]) for n in (0, 1))
    assert PYRAMID.stranded_card(before) is None
    assert bytes([mistake.proof.card]) in after.columns


def test_a_wasted_space_is_named_even_when_the_solver_cannot_tell():
    rules = CAST_OUT_NINES
    start = position = winning_deal(rules).start(rules)
    presses = []
    while (advice := advise(rules, seen_by_player(position))).why is not Why.KEEPS_SPACE:
        presses.append(advice.line)
        position = apply_line(rules, position, advice.line)
    waste = next(m for m in rules.card_moves(position) if m.source == WASTE)
    unsure = Review(Verdict.UNKNOWN)
    assert blame(rules, start, presses, unsure, steps(1000)).mistake is None
    mistake = blame(rules, start, [*presses, (waste,)], unsure, steps(1000)).mistake
    assert mistake == (len(presses), (DRAW,), Why.KEEPS_SPACE)
