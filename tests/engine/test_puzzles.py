import pickle
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine.assists import autoplay, ranked_moves, tap
from engine.building.progress import arrangement, choices
from engine.cards import UNSEEN, label
from engine.games import FREECELL, KLONDIKE, SPIDER
from engine.grade import Grade
from engine.legal import legal_moves
from engine.moves import DRAW, STOCK, Area
from engine.piles import cards_in
from engine.play import apply, apply_line, positions_along
from engine.position import seen_by_player
from engine.puzzles.candidates import MOST_WINNERS
from engine.puzzles.generate import mine_puzzle
from engine.puzzles.judge import face_up, format_puzzle, is_solved, judge, parse_puzzle
from engine.puzzles.shortest import shortest
from engine.solver.solve import solve
from tests.support.samples import steps

LINES = (Path(__file__).parents[2] / "bot/contests/puzzle/starters.jsonl").read_text().splitlines()
STARTERS = list(map(parse_puzzle, LINES))
SAMPLE = STARTERS[::7]


def played(rules, position, line):
    position = apply_line(rules, position, line)
    return apply_line(rules, position, autoplay(rules, position))


def obvious_tap(puzzle):
    seen = face_up(puzzle.deal.start(puzzle.rules))
    return tap(puzzle.rules, seen, ranked_moves(puzzle.rules, seen)[0][0].source)


def assert_is_a_puzzle(puzzle):
    rules, start = puzzle.rules, puzzle.deal.start(puzzle.rules)
    assert judge(rules, played(rules, start, [obvious_tap(puzzle)])).outcome == "lost"
    firsts = [line for line in choices(rules, start) if line[0].source.area is not Area.FOUNDATION]
    outcomes = Counter(judge(rules, played(rules, start, line)).outcome for line in firsts)
    assert 1 <= outcomes["open"] <= MOST_WINNERS
    assert not outcomes["solved"]
    decisions = 0
    along = positions_along(rules, start, puzzle.deal.solution)
    for position, move in zip(along, puzzle.deal.solution, strict=False):
        if (outcome := judge(rules, position).outcome) == "solved":
            break
        assert outcome == "open"
        decisions += move != DRAW and not autoplay(rules, position)
    assert 3 <= decisions <= puzzle.decisions <= 10


def test_the_starters_are_twenty_deals_to_a_level_and_all_win():
    assert Counter(puzzle.level for puzzle in STARTERS) == dict.fromkeys(Grade, 20)
    assert len({puzzle.deal.deck for puzzle in STARTERS}) == 60
    assert {puzzle.rules for puzzle in STARTERS} == {FREECELL, KLONDIKE[3]}
    assert list(map(format_puzzle, STARTERS)) == LINES
    for puzzle in STARTERS:
        start = puzzle.deal.start(puzzle.rules)
        assert apply_line(puzzle.rules, start, puzzle.deal.solution).won
        shown = seen_by_player(face_up(start))
        assert UNSEEN not in b"".join((*shown.columns, shown.stock))


def test_the_easy_starters_do_not_all_turn_on_one_trick():
    openings = Counter(p.deal.solution[0].source.area for p in STARTERS if p.level is Grade.EASY)
    assert openings[Area.FOUNDATION] <= 5
    assert len(openings) >= 3


def fewest_by_plain_search(puzzle):
    rules, layer = puzzle.rules, {puzzle.deal.start(puzzle.rules)}
    for decisions in range(1, 11):
        layer = {played(rules, at, line) for at in layer for line in choices(rules, at)}
        if any(is_solved(rules, position) for position in layer):
            return decisions
    return None


@pytest.mark.parametrize("puzzle", [*STARTERS[:20:3], *STARTERS[19:21]])
def test_a_stated_length_is_the_shortest_and_an_overstated_one_is_corrected(puzzle):
    if puzzle.decisions <= 5:
        assert fewest_by_plain_search(puzzle) == puzzle.decisions
    assert shortest(puzzle, steps(500)) == puzzle
    corrected = shortest(replace(puzzle, decisions=puzzle.decisions + 1), steps(2000))
    assert corrected.decisions == puzzle.decisions
    assert apply_line(puzzle.rules, puzzle.deal.start(puzzle.rules), corrected.deal.solution).won
    assert shortest(puzzle, steps(1)) is None


@pytest.mark.parametrize("puzzle", SAMPLE)
def test_a_starter_is_proven_again(puzzle):
    assert_is_a_puzzle(puzzle)


def test_a_loss_is_confirmed_by_trying_every_legal_move():
    """This uses none of the solver's shortcuts, wherever there are few enough positions."""
    confirmed = Counter()
    for puzzle in STARTERS[::3]:
        rules = puzzle.rules
        stack, visited = [apply(rules, puzzle.deal.start(rules), obvious_tap(puzzle))], set()
        while stack and len(visited) < 300:
            position = stack.pop()
            assert not position.won
            if (key := arrangement(rules, position)) not in visited:
                visited.add(key)
                stack += [rules.advance(position, move) for move in legal_moves(rules, position)]
        confirmed[rules] += not stack
    assert min(confirmed[FREECELL], confirmed[KLONDIKE[3]]) >= 1


@pytest.mark.parametrize("puzzle", SAMPLE)
def test_a_losing_move_names_a_card_and_where_it_lies(puzzle):
    rules = puzzle.rules
    lost = played(rules, puzzle.deal.start(rules), [obvious_tap(puzzle)])
    trap = pickle.loads(pickle.dumps(judge(rules, lost))).trap
    if trap.pile == STOCK:
        assert (lost.waste + lost.stock)[trap.size - 1] == trap.card
    else:
        assert cards_in(rules, lost, trap.pile)[-trap.size] == trap.card
    end = apply_line(rules, lost, trap.line)
    assert trap.card in b"".join((*end.columns, end.stock, end.waste))
    assert label(trap.card) in trap.reason


@pytest.mark.parametrize("puzzle", SAMPLE[::2])
def test_any_line_that_wins_is_accepted(puzzle):
    rules, random = puzzle.rules, Random(0)
    position = puzzle.deal.start(rules)
    for _ in range(12):
        after = apply_line(rules, position, random.choice(choices(rules, position)))
        verdict = solve(rules, after, steps(2000)).verdict
        assert verdict == ("unwinnable" if judge(rules, after).outcome == "lost" else "winnable")
        if verdict == "winnable" and not is_solved(rules, after):
            position = after


def test_a_puzzle_is_mined_from_a_fresh_deal():
    assert_is_a_puzzle(mine_puzzle(KLONDIKE[3], Random(2), steps(300)))


def test_mining_stops_with_its_budget_and_refuses_other_games():
    assert mine_puzzle(FREECELL, Random(0), steps(1)) is None
    with pytest.raises(ValueError, match="has no puzzles"):
        mine_puzzle(SPIDER[1], Random(0), steps(1))
