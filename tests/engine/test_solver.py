from random import Random

import pytest

from engine.cards import card_of
from engine.deals import opening, random_deal
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE, SPIDER
from engine.legal import legal_moves
from engine.moves import parse_line
from engine.play import advance, apply_line
from engine.position import Position
from engine.solver.polish import polish
from engine.solver.solve import solve
from engine.solver.winnable import follow_hints, looks_shuffled, winnable_deal
from tests.support.rigged import KLONDIKE_EASY
from tests.support.samples import LOSSES, WINS, steps, table, wander


def of_klondike(records):
    return [record for record in records if record.rules.game == "klondike"]


@pytest.mark.parametrize("record", of_klondike(LOSSES))
def test_known_losses_are_proven(record):
    assert (
        solve(record.rules, opening(record.rules, record.deck), steps(500)).verdict == "unwinnable"
    )


@pytest.mark.parametrize("record", [*of_klondike(WINS), *(r for r in WINS if r.rules is FREECELL)])
@pytest.mark.parametrize("played", [0, 31])
def test_known_wins_are_found_from_the_deal_and_from_the_middle(record, played):
    position = apply_line(record.rules, opening(record.rules, record.deck), record.moves[:played])
    answer = solve(record.rules, position, steps(20_000))
    assert apply_line(record.rules, position, answer.moves).won


def cramped_endgame(random):
    """Tens and above, dealt deep into a few columns."""
    cards = [card_of(rank, suit) for rank in range(9, 13) for suit in range(4)]
    random.shuffle(cards)
    heights = random.choice([(6, 5), (7, 5), (5, 4, 3), (4, 4)])
    columns = tuple(bytes(cards.pop() for _ in range(height)) for height in heights)
    columns += (b"",) * (7 - len(columns))
    return Position(
        columns, tuple(max(0, len(c) - 1) for c in columns), (9,) * 4, stock=bytes(cards)
    )


def plainly_winnable(rules, start, limit=3000):
    """Every legal move, with none of the solver's shortcuts. None if that is too many."""
    visited, stack = set(), [start]
    while stack and len(visited) < limit:
        if (position := stack.pop()).won:
            return True
        key = (frozenset(zip(position.columns, position.face_down, strict=True)), *position[2:6])
        if key not in visited:
            visited.add(key)
            moves = sorted(legal_moves(rules, position), key=lambda move: move.target.area == "f")
            stack += [advance(rules, position, move) for move in moves]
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


def test_a_search_that_runs_out_of_budget_does_not_guess():
    assert solve(CAST_OUT_NINES, wander(CAST_OUT_NINES, 0, 0), steps(20)).verdict == "unknown"


def test_the_general_search_proves_a_loss():
    position = table(FREECELL, *["AS KH KH"] * 8, cells=["5S"] * 3)
    assert solve(FREECELL, position, steps(100)).verdict == "unwinnable"


def test_needless_moves_are_cleared_from_a_line():
    start = opening(KLONDIKE[1], KLONDIKE_EASY.deck)
    padded = parse_line("d " * 25) + KLONDIKE_EASY.solution
    assert len(polish(KLONDIKE[1], start, padded)) <= len(KLONDIKE_EASY.solution)


@pytest.mark.parametrize("rules", [CAST_OUT_NINES, SPIDER[4]], ids=lambda rules: rules.key)
def test_a_constructed_deal_wins_looks_shuffled_and_takes_thought(rules):
    deal = winnable_deal(rules, Random(1), steps(2000))
    start = opening(rules, deal.deck)
    assert sorted(deal.deck) == sorted(rules.pack)
    assert apply_line(rules, start, deal.solution).won
    assert not follow_hints(rules, start).won
    assert not looks_shuffled(rules, rules.pack)
    assert sum(looks_shuffled(rules, random_deal(rules, Random(n)).deck) for n in range(50)) > 30
