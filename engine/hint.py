"""Hint: a good move, chosen from what the player has seen.

Following hints never goes in circles. Each one is progress, a step on a shortest route to
progress, or tidying that leaves that route no longer.
"""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from engine.assists import safe_move
from engine.legal import can_draw
from engine.merit import is_progress, is_tidying, merit
from engine.moves import DRAW, Line, Move, Pile
from engine.outlook import work_left
from engine.play import advance
from engine.position import Position, Seen
from engine.progress import (
    arrangement,
    distinct_moves,
    draw_progresses,
    first_progress,
    shortest_route,
)
from engine.reasons import Why, explain, plain_reason
from engine.rules import Rules
from engine.stock import knows_stock
from engine.uncover import plan_to_uncover

__all__ = ["Advice", "Why", "advise", "explain", "hint"]

ROUTE_LIMIT = 40
LOOKAHEAD_LIMIT = 70


class Advice(NamedTuple):
    line: Line
    """What one press plays: a move, or draws through seen cards and a play from the stock."""
    why: Why
    pile: Pile | None = None
    """The column that the reason speaks of."""


def hint(rules: Rules, seen: Seen) -> Move | None:
    """The move to suggest. None does not mean that the game is stuck."""
    advice = advise(rules, seen)
    return advice.line[0] if advice else None


def advise(rules: Rules, seen: Seen) -> Advice | None:
    line: Line = ()
    while move := _next_move(rules, seen):
        line += (move,)
        if move != DRAW:
            return Advice(line, *plain_reason(rules, seen, move))
        if not knows_stock(seen):
            return Advice(line, Why.SKIP if rules.draw else Why.DRAW)
        seen = Seen(advance(rules, seen, move))
    return None


def _next_move(rules: Rules, seen: Seen) -> Move | None:
    if move := safe_move(rules, seen):
        return move
    if rules.redeals:
        if plan := plan_to_uncover(rules, seen):
            return plan[0]
        if draw_progresses(rules, seen):
            return DRAW
    route = shortest_route(rules, seen, lambda here: first_progress(rules, here), ROUTE_LIMIT).moves
    if route is None:
        return _while_waiting(rules, seen)
    return _look_ahead(rules, seen) if len(route) == 1 else route[0]


def _useful_moves(rules: Rules, position: Position) -> list[Move]:
    return [
        move
        for move in distinct_moves(rules, position)
        if is_progress(rules, position, move) or is_tidying(rules, position, move)
    ]


def _look_ahead(rules: Rules, start: Position) -> Move:
    """The first move toward the best position that a short search through useful moves finds."""
    order = count()
    frontier: list[tuple[int, int, Position, Move]] = []
    visited = set()

    def visit(position: Position, move: Move, first: Move) -> None:
        after = advance(rules, position, move)
        if (key := arrangement(rules, after)) not in visited:
            visited.add(key)
            heappush(frontier, (work_left(rules, after), next(order), after, first))

    for move in sorted(_useful_moves(rules, start), key=lambda move: -merit(rules, start, move)):
        if is_progress(rules, start, move) or first_progress(rules, advance(rules, start, move)):
            visit(start, move, move)
    best = frontier[0]
    while frontier and len(visited) < LOOKAHEAD_LIMIT:
        entry = heappop(frontier)
        best = min(best, entry)
        for move in _useful_moves(rules, entry[2]):
            visit(entry[2], move, entry[3])
    return best[3]


def _while_waiting(rules: Rules, position: Position) -> Move | None:
    """With no card move in sight that progresses: tidy up, then draw."""
    drawable = draw_progresses(rules, position)
    if position.stock and not can_draw(rules, position):
        return _fill_a_space(rules, position)
    for move in sorted(_useful_moves(rules, position), key=lambda m: -merit(rules, position, m)):
        if not drawable or can_draw(rules, advance(rules, position, move)):
            return move
    return DRAW if drawable else None


def _fill_a_space(rules: Rules, position: Position) -> Move | None:
    """The least harmful step toward a draw that empty columns forbid."""
    fills = (m for m in distinct_moves(rules, position) if not position.columns[m.target.slot])
    return min(fills, key=lambda m: work_left(rules, advance(rules, position, m)), default=None)
