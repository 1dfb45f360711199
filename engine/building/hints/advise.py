"""Hint chooses a good move from what the player has seen.

Klondike is planned in `klondike/` and games like Cast Out Nines in `one_pass`. A table with nothing
hidden is solved in `from_solver`, and any other looks a few moves ahead. Following hints never goes
in circles, because each hint is progress, the first move of a route to progress that the next hint
keeps to, or tidying that does not lengthen that route. `move_ranking` defines progress and tidying.
"""

from functools import partial
from heapq import heappop, heappush
from itertools import count

from engine.advice import Advice, Why
from engine.building.heuristic import work_left
from engine.building.hints.from_solver import winning_move
from engine.building.hints.klondike.plan import plan_to_uncover
from engine.building.hints.one_pass import planned_move
from engine.building.hints.reasons import plain_reason
from engine.building.move_ranking import (
    is_progress,
    is_tidying,
    makes_stock_undealable,
    merit,
    stock_is_undealable,
    turns_a_card,
)
from engine.building.progress import (
    arrangement,
    distinct_moves,
    draw_progresses,
    first_progress,
    search_for_progress,
    shortest_route,
)
from engine.building.rules import BuildingRules
from engine.building.solver import one_pass
from engine.moves import DRAW, Line, Move
from engine.position import Position, Seen
from engine.stock import knows_stock

ROUTE_LIMIT = 40
LOOKAHEAD_LIMIT = 70


def advise(rules: BuildingRules, seen: Seen) -> Advice | None:
    """Return None if the game is over or stuck, or no way on can be found."""
    if seen.won or stock_is_undealable(rules, seen):
        return None
    if move := rules.safe_move(seen):
        return Advice((move,), Why.SAFE)
    if line := rules.finishing_line(seen):
        return _first_press(rules, seen, line)
    if rules.redeals and not knows_stock(seen):
        # Looking through a stock that goes round costs nothing, and every plan is better for it.
        turning = [move for move in distinct_moves(rules, seen) if turns_a_card(seen, move)]
        move = max(turning, key=lambda move: seen.face_down[move.source.slot], default=DRAW)
        return _first_press(rules, seen, (move,))
    if seen.stock and one_pass.handles(rules):
        if (move := planned_move(rules, seen)) != DRAW:
            return _first_press(rules, seen, (move,))
        return Advice((DRAW,), Why.KEEPS_SPACE if seen.waste and b"" in seen.columns else Why.DRAW)
    if plan := plan_to_uncover(rules, seen):
        advice = _first_press(rules, seen, plan)
        digs = any(seen.face_down) and advice.line != plan
        return Advice(advice.line, Why.DIGS, plan[-1].source) if digs else advice
    line = (move,) if (move := winning_move(rules, seen)) else _way_to_progress(rules, seen)
    return _first_press(rules, seen, line) if line else None


def _first_press(rules: BuildingRules, position: Position, line: Line) -> Advice:
    for draws, move in enumerate(line):
        if move != DRAW:
            return Advice(line[: draws + 1], *plain_reason(rules, position, move))
        position = rules.advance(position, move)
    return Advice((DRAW,), Why.SKIP if rules.draw else Why.DRAW)


def _way_to_progress(rules: BuildingRules, position: Position) -> Line | None:
    """Take the best progress in reach, or else draw, or else search further."""
    route = shortest_route(rules, position, partial(first_progress, rules), ROUTE_LIMIT).moves
    if route:
        return (_look_ahead(rules, position),) if len(route) == 1 else route
    if position.stock and not rules.can_draw(position):
        return _fill_a_space(rules, position)
    if not draw_progresses(rules, position):
        return None if rules.is_stuck(position) else search_for_progress(rules, position).moves
    for move in sorted(_useful_moves(rules, position), key=lambda m: -merit(rules, position, m)):
        if rules.can_draw(rules.advance(position, move)):
            return (move,)
    return (DRAW,)


def _useful_moves(rules: BuildingRules, position: Position) -> list[Move]:
    return [
        move
        for move in distinct_moves(rules, position)
        if (is_progress(rules, position, move) or is_tidying(rules, position, move))
        and not makes_stock_undealable(rules, position, move)
    ]


def _look_ahead(rules: BuildingRules, start: Position) -> Move:
    """Choose the first move toward the best position that a few useful moves can reach."""
    order = count()
    frontier: list[tuple[int, int, Position, Move]] = []
    visited = set()

    def visit(position: Position, move: Move, first: Move) -> None:
        after = rules.advance(position, move)
        if (key := arrangement(rules, after)) not in visited:
            visited.add(key)
            heappush(frontier, (work_left(rules, after), next(order), after, first))

    for move in sorted(_useful_moves(rules, start), key=lambda move: -merit(rules, start, move)):
        if is_progress(rules, start, move) or first_progress(rules, rules.advance(start, move)):
            visit(start, move, move)
    best = frontier[0]
    while frontier and len(visited) < LOOKAHEAD_LIMIT:
        entry = heappop(frontier)
        best = min(best, entry)
        for move in _useful_moves(rules, entry[2]):
            visit(entry[2], move, entry[3])
    return best[3]


def _fill_a_space(rules: BuildingRules, position: Position) -> Line:
    """Fill an empty column in the least harmful way, so that a row can be dealt."""
    fills = (m for m in distinct_moves(rules, position) if not position.columns[m.target.slot])
    return (min(fills, key=lambda move: work_left(rules, rules.advance(position, move))),)
