"""This search finds a quicker way through part of a won game, where only draws can be wasted."""

from collections.abc import Iterator, Mapping
from itertools import chain

from engine.clearing.rules import ClearingRules
from engine.legal import legal_moves
from engine.moves import DRAW, Line
from engine.play import positions_along
from engine.position import Position
from engine.search.lines import Shortcut
from engine.search.solver import Solver
from engine.search.stepwise import Budget, run

LONGEST_LESSON = 12
"""A review spells out so many card moves at most."""
SEARCH_LIMIT = 80
"""So many positions are explored from one point of the game."""


def best_shortcut(
    solver: Solver, rules: ClearingRules, start: Position, played: Line, budget: Budget
) -> Shortcut | None:
    """Find the one that saves most and, among equals, is quickest to read."""
    positions = list(positions_along(rules, start, played))
    found = chain(
        _to_the_same_table(rules, positions, played, budget),
        _endings(solver, positions, played, budget),
    )
    shorter = (each for each in found if each.saving > 0)
    return max(shorter, key=lambda each: (each.saving, -len(each.played)), default=None)


def _to_the_same_table(
    rules: ClearingRules, positions: list[Position], played: Line, budget: Budget
) -> Iterator[Shortcut]:
    if not rules.in_pairs:  # Then the waste holds every move, so no table has a quicker way.
        return
    reached_at = {position.layout: moves for moves, position in enumerate(positions)}
    for after, position in enumerate(positions):
        for end, way in _ways_from(rules, position, reached_at):
            yield Shortcut(after, position, played[after:end], way)
        if not after % 10 and not budget():
            return


def _ways_from(
    rules: ClearingRules, start: Position, reached_at: Mapping[tuple[object, ...], int]
) -> Iterator[tuple[int, Line]]:
    """Find, breadth first, the shortest way to each of the game's positions that is near."""
    queue: list[tuple[Position, Line]] = [(start, ())]
    seen = {start.layout}
    for explored, (position, way) in enumerate(queue):
        if explored == SEARCH_LIMIT or len(way) == LONGEST_LESSON:
            return
        for move in legal_moves(rules, position):
            if (onward := rules.advance(position, move)).layout not in seen:
                seen.add(onward.layout)
                queue.append((onward, (*way, move)))
                if onward.layout in reached_at:
                    yield reached_at[onward.layout], (*way, move)


def _endings(
    solver: Solver, positions: list[Position], played: Line, budget: Budget
) -> Iterator[Shortcut]:
    for after in reversed(range(len(played))):
        win = run(solver.search(positions[after]), budget).moves
        better = win and solver.shortened(positions[after], win, budget)
        if not better or len(better) - better.count(DRAW) > LONGEST_LESSON:
            return
        yield Shortcut(after, positions[after], played[after:], better)
