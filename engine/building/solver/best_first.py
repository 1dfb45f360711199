"""This general best-first search serves any building game that can be declared."""

from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from engine.building.assists import safe_move
from engine.building.heuristic import work_left
from engine.building.legal import can_draw, card_moves
from engine.building.play import advance
from engine.building.progress import arrangement, column_order_matters, distinct_moves
from engine.building.rules import BuildingRules
from engine.moves import DRAW, Move
from engine.position import Position
from engine.search.stepwise import Answer, Search, Verdict

POSITION_LIMIT = 140_000
"""This keeps a search under 300 MB."""


class _Trail(NamedTuple):
    move: Move
    before: "_Trail | None"
    length: int


def search(rules: BuildingRules, start: Position) -> Search:
    """Search best first within each stage of the game, and let the stages take turns.

    Positions of different stages are hard to weigh against each other, and one queue for all
    would spend the whole budget shuffling cards in whichever stage the weights favour.
    """
    order = count(0, -1)  # Among equals, the newest goes first.
    visited: set[Hashable] = {arrangement(rules, start)}
    stages: defaultdict[int, list[tuple[int, int, Position, _Trail | None]]] = defaultdict(list)
    stages[_stage(start)].append((0, 0, start, None))
    while frontiers := [stages[stage] for stage in sorted(stages) if stages[stage]]:
        if len(visited) > POSITION_LIMIT:
            return Answer(Verdict.UNKNOWN)
        for frontier in frontiers:
            _, _, position, trail = heappop(frontier)
            if position.won:
                return Answer(Verdict.WINNABLE, tuple(reversed(_unwind(trail))))
            length = trail.length + 1 if trail else 1
            for move in _moves_to_try(rules, position):
                after = advance(rules, position, move)
                if (key := arrangement(rules, after)) not in visited:
                    visited.add(key)
                    cost = 2 * work_left(rules, after) + 40 * len(after.borrowed) + length
                    entry = (cost, next(order), after, _Trail(move, trail, length))
                    heappush(stages[_stage(after)], entry)
            yield
    return Answer(Verdict.UNWINNABLE)


def _stage(position: Position) -> int:
    """A stage is ten cards of the stock or, once that is gone, three cards home."""
    return -((len(position.stock) + 9) // 10) if position.stock else position.cards_home // 3


def _moves_to_try(rules: BuildingRules, position: Position) -> list[Move]:
    """Leave out only moves that cannot matter, so that a search of the rest is complete."""
    if forced := safe_move(rules, position):
        return [forced]
    choose = card_moves if column_order_matters(rules, position) else distinct_moves
    moves = choose(rules, position)
    return [*moves, DRAW] if can_draw(rules, position) else moves


def _unwind(trail: _Trail | None) -> list[Move]:
    moves = []
    while trail:
        moves.append(trail.move)
        trail = trail.before
    return moves
