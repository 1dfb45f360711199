from dataclasses import replace
from random import Random

import pytest

from engine.building.rules import Tableau
from engine.building.solver import reverse_deal
from engine.building.solver.freecell import FreeCell
from engine.building.solver.reverse_deal import looks_shuffled
from engine.cards import Match, card_of
from engine.deals import deal_from_code, random_deal
from engine.families import solver_for
from engine.games import CAST_OUT_NINES, DEUCES, FREECELL, KLONDIKE, SPIDER, VARIANTS
from engine.grade import Grade
from engine.legal import legal_moves
from engine.moves import parse_line
from engine.play import apply_line
from engine.position import Position
from engine.search.lines import simplify
from engine.search.stepwise import run
from engine.solver.grading import CUTS, GAMES, ease, grade
from engine.solver.solve import solve
from engine.solver.winnable import proven_deal, short_line, winnable_deal
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import LOSSES, WINS, steps, table, wander
from tests.support.searches import seeded_deal


def of_klondike(records):
    return [record for record in records if record.rules.game == "klondike"]


@pytest.mark.parametrize("record", of_klondike(LOSSES))
def test_known_losses_are_proven(record):
    assert (
        solve(record.rules, record.rules.opening(record.deck), steps(500)).verdict == "unwinnable"
    )


@pytest.mark.parametrize("record", [*of_klondike(WINS), *(r for r in WINS if r.rules is FREECELL)])
@pytest.mark.parametrize("played", [0, 31])
def test_known_wins_are_found_from_the_deal_and_from_the_middle(record, played):
    position = apply_line(record.rules, record.rules.opening(record.deck), record.moves[:played])
    answer = solve(record.rules, position, steps(20_000))
    assert apply_line(record.rules, position, answer.moves).won


def cramped_endgame(random):
    """Deal the Tens and above deep into a few columns."""
    cards = [card_of(rank, suit) for rank in range(9, 13) for suit in range(4)]
    random.shuffle(cards)
    heights = random.choice([(6, 5), (7, 5), (5, 4, 3), (4, 4)])
    columns = tuple(bytes(cards.pop() for _ in range(height)) for height in heights)
    columns += (b"",) * (7 - len(columns))
    return Position(
        columns, tuple(max(0, len(c) - 1) for c in columns), (9,) * 4, stock=bytes(cards)
    )


def plainly_winnable(rules, start, limit=3000):
    """Try every legal move, with no shortcuts, and return None if that is too many."""

    def onward(position):
        """Moves home go first, and take-backs last."""
        moves = legal_moves(rules, position)
        moves.sort(key=lambda move: (move.target.area != "f", move.source.area == "f"))
        return (rules.advance(position, move) for move in moves)

    visited, stack = set(), [iter([start])]
    while stack and len(visited) < limit:
        if (position := next(stack[-1], None)) is None:
            stack.pop()
            continue
        if position.won:
            return True
        key = (frozenset(zip(position.columns, position.face_down, strict=True)), *position[2:6])
        if key not in visited:
            visited.add(key)
            stack.append(onward(position))
    return None if stack else False


@pytest.mark.parametrize("draw", [1, 3])
def test_the_klondike_solver_agrees_with_plain_search(draw):
    random, truths = Random(draw), []
    for _ in range(60):
        position = cramped_endgame(random)
        if (truth := plainly_winnable(KLONDIKE[draw], position)) is not None:
            verdict = solve(KLONDIKE[draw], position, steps(1000)).verdict
            assert verdict == ("winnable" if truth else "unwinnable")
            truths.append(truth)
    assert min(truths.count(True), truths.count(False)) >= 3


def cramped_one_pass(random):
    """Deal the last five ranks of one suit, with one column to play them through."""
    cards = [run[level] for run in CAST_OUT_NINES.foundation_runs[::4] for level in range(8, 13)]
    random.shuffle(cards)
    return Position(
        (bytes(cards[:1]),),
        (0,),
        (8, 13, 13, 13) * 2,
        stock=bytes(cards[1:4]),
        waste=bytes(cards[4:]),
    )


def test_the_one_pass_solver_agrees_with_plain_search():
    random, truths = Random(0), []
    for _ in range(25):
        position = cramped_one_pass(random)
        if (truth := plainly_winnable(CAST_OUT_NINES, position, 1500)) is not None:
            verdict = solve(CAST_OUT_NINES, position, steps(1000)).verdict
            assert verdict == ("winnable" if truth else "unwinnable")
            truths.append(truth)
    assert min(truths.count(True), truths.count(False)) >= 3


def test_a_search_that_runs_out_of_budget_does_not_guess():
    assert solve(CAST_OUT_NINES, wander(CAST_OUT_NINES, 0, 0), steps(20)).verdict == "unknown"


@pytest.mark.parametrize("rules", [FREECELL, replace(FREECELL, game="declared")])
def test_a_freecell_loss_is_proven_by_its_model_and_by_the_general_search(rules):
    position = table(rules, *["AS KH KH"] * 8, cells=["5S"] * 3)
    assert solve(rules, position, steps(100)).verdict == "unwinnable"


def test_freecells_hardest_deal_is_won():
    start = deal_from_code(FREECELL, "10692").start(FREECELL)
    answer = run(FreeCell(FREECELL, start).by_room(), steps(1000))
    assert apply_line(FREECELL, start, answer.moves).won


def test_a_spider_loss_is_proven():
    position = table(SPIDER[4], *["2S | KH"] * 9, "QS")
    assert solve(SPIDER[4], position, steps(1000)).verdict == "unwinnable"


def test_needless_moves_are_cleared_from_a_line():
    start = KLONDIKE[1].opening(KLONDIKE_EASY.deck)
    padded = parse_line("d " * 25) + KLONDIKE_EASY.solution
    simplified = simplify(KLONDIKE[1], start, padded)
    assert len(simplified) <= len(KLONDIKE_EASY.solution)
    assert apply_line(KLONDIKE[1], start, simplified).won


def test_a_short_line_is_much_shorter():
    record = next(record for record in WINS if record.rules is KLONDIKE[3])
    start = record.rules.opening(record.deck)
    plain, short = (solve(record.rules, start, steps(600), short=s).moves for s in (False, True))
    assert len(short) <= min(115, len(plain) - 10)
    assert apply_line(record.rules, start, short).won


@pytest.mark.parametrize("rules", [SPIDER[2], SPIDER[4], DEUCES], ids=lambda rules: rules.key)
def test_a_two_deck_deal_is_a_real_shuffle_with_a_code(rules):
    deal = proven_deal(rules, Random(5), steps(8000))
    assert deal_from_code(rules, deal.code).deck == deal.deck
    assert apply_line(rules, deal.start(rules), deal.solution).won


@pytest.mark.parametrize(("level", "seed"), list(zip(Grade, (2, 0, 6), strict=True)))
def test_a_deal_of_each_grade_comes_with_its_par(level, seed):
    deal = seeded_deal(FREECELL, level, seed)
    start = deal.start(FREECELL)
    assert (deal.grade, grade(FREECELL, start), deal.par) == (level, level, len(deal.solution))
    assert apply_line(FREECELL, start, deal.solution).won


def test_a_game_that_plays_itself_is_easy_and_a_lost_one_is_hard():
    nearly_won = apply_line(
        KLONDIKE[1], KLONDIKE_EASY.start(KLONDIKE[1]), KLONDIKE_EASY.solution[:-8]
    )
    assert grade(KLONDIKE[1], nearly_won) == "easy"
    lost = of_klondike(LOSSES)[0]
    assert grade(lost.rules, lost.rules.opening(lost.deck)) == "hard"
    assert set(CUTS) == set(VARIANTS)


def test_a_deal_that_defeats_the_narrow_beams_still_gets_a_short_line(monkeypatch):
    monkeypatch.setattr("engine.solver.winnable.STEPS_FOR_PAR", narrow := 150)
    rules, solver = KLONDIKE[3], solver_for(KLONDIKE[3])
    deal = proven_deal(rules, Random(15), steps(20_000))
    assert solver.shortened(deal.start(rules), deal.solution, steps(narrow)) == deal.solution
    line = short_line(solver, deal.start(rules), deal.solution, steps(20_000))
    assert len(line) < 130 < 170 < len(deal.solution)
    assert apply_line(rules, deal.start(rules), line).won


def test_no_deal_comes_once_the_budget_is_spent():
    assert winnable_deal(SPIDER[4], Random(0), steps(5), Grade.EASY) is None


def test_a_declared_game_like_spider_gets_real_shuffles():
    spiderette = replace(SPIDER[2].tableau, deal=(1, 2, 3, 4, 5, 6, 7, 8))
    rules = replace(SPIDER[2], game="declared", tableau=spiderette, decks=1)
    deal = proven_deal(rules, Random(0), steps(2000))
    assert deal_from_code(rules, deal.code).deck == deal.deck
    assert apply_line(rules, deal.start(rules), deal.solution).won


def test_a_constructed_deal_wins_looks_shuffled_and_takes_thought():
    rules = CAST_OUT_NINES
    deal = proven_deal(rules, Random(11), steps(2000))
    start = rules.opening(deal.deck)
    assert (deal.code, sorted(deal.deck)) == (None, sorted(rules.pack))
    assert apply_line(rules, start, deal.solution).won
    assert ease(rules, start) <= GAMES / 2
    assert looks_shuffled(rules, deal.deck)
    assert not looks_shuffled(rules, rules.pack)
    assert sum(looks_shuffled(rules, random_deal(rules, Random(n)).deck) for n in range(50)) > 30


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"foundations": DEUCES.foundations},
        {"tableau": Tableau((1,) * 6, Match.ALTERNATE, Match.ALTERNATE), "cells": 1, "decks": 1},
    ],
)
def test_every_walk_back_from_a_win_gives_a_line_that_wins(change, monkeypatch):
    monkeypatch.setattr(reverse_deal, "looks_shuffled", lambda rules, deck: True)
    rules, random = replace(CAST_OUT_NINES, **change), Random(0)
    deals = list(filter(None, (reverse_deal.build_deal(rules, random) for _ in range(10))))
    assert rules.is_cramped
    assert deals
    assert all(apply_line(rules, deal.start(rules), deal.solution).won for deal in deals)
