"""Hint chooses a good move from what the player has seen.

Klondike is planned in `klondike` and games like Cast Out Nines in `one_pass`. A table with nothing
hidden is solved in `from_solver`, and any other looks a few moves ahead. Following hints never goes
in circles, because each hint is progress, the first move of a route to progress that the next hint
keeps to, or tidying that does not lengthen that route. `move_ranking` defines progress and tidying.
"""

from collections.abc import Iterator
from functools import partial

from engine.advice import Advice, Why
from engine.building import progress
from engine.building.hints.from_solver import winning_move
from engine.building.hints.klondike import plan_to_uncover
from engine.building.hints.one_pass import planned_move
from engine.building.move_ranking import Effect, merit, stock_is_undealable
from engine.building.progress import (
    arrangement,
    distinct_moves,
    first_progress,
    useful_moves,
    work_left,
)
from engine.building.rules import BuildingRules
from engine.building.solver import one_pass
from engine.moves import DRAW, Area, Line, Move, Pile
from engine.play import outcomes
from engine.position import Position, Seen
from engine.search.walks import best_first
from engine.stock import knows_stock

ROUTE_LIMIT = 40
LOOKAHEAD_LIMIT = 70


def advise(rules: BuildingRules, seen: Seen) -> Advice | None:
    if seen.won or stock_is_undealable(rules, seen):
        return None
    if move := rules.safe_move(seen):
        return Advice((move,), Why.SAFE)
    if line := rules.finishing_line(seen):
        return _first_press(rules, seen, line)
    if rules.redeals and not knows_stock(seen):
        # Looking through a stock that goes round costs nothing, and every plan is better for it.
        effects = useful_moves(rules, seen)
        turning = (move for move, effect in effects.items() if effect.turns_a_card)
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
            return Advice(line[: draws + 1], *_reason(rules, position, move))
        position = rules.advance(position, move)
    return Advice((DRAW,), Why.SKIP if rules.draw else Why.DRAW)


def _reason(rules: BuildingRules, position: Position, move: Move) -> tuple[Why, Pile | None]:
    """Say what a card move does by itself, with the column that it does it to."""
    effect, source = Effect(rules, position, move), move.source
    if effect.turns_a_card:
        return Why.TURNS, source
    if effect.goes_home or effect.completes_a_run:
        return Why.HOME if effect.goes_home else Why.COMPLETES, None
    if source.area is Area.COLUMN and (effect.beneath is None or effect.is_progress):
        return Why.EMPTIES if effect.beneath is None else Why.UNCOVERS, source
    reasons = {Area.WASTE: Why.FROM_WASTE, Area.CELL: Why.FREES_CELL}
    return reasons.get(source.area, Why.PREPARES), None


def _way_to_progress(rules: BuildingRules, position: Position) -> Line | None:
    """Take the best progress in reach, or else draw, or else search further."""
    if route := progress.shortest_route(rules, position, ROUTE_LIMIT).moves:
        return (_look_ahead(rules, position),) if len(route) == 1 else route
    if position.stock and not rules.can_draw(position):
        return _fill_a_space(rules, position)
    if not progress.draw_progresses(rules, position):
        return None if rules.is_stuck(position) else progress.shortest_route(rules, position).moves
    for move in sorted(_useful_moves(rules, position), key=lambda m: -merit(rules, position, m)):
        if rules.can_draw(rules.advance(position, move)):
            return (move,)
    return (DRAW,)


def _useful_moves(rules: BuildingRules, position: Position) -> list[Move]:
    return [move for move, effect in useful_moves(rules, position).items() if not effect.is_fatal]


def _look_ahead(rules: BuildingRules, start: Position) -> Move:
    """Choose the first move toward the best position that a few useful moves can reach."""

    def onward(position: Position) -> Iterator[tuple[Move, Position]]:
        moves = _useful_moves(rules, position)
        if position == start:
            moves.sort(key=lambda move: -merit(rules, start, move))
        for move, after in outcomes(rules, position, moves):
            if position != start or rules.is_progress(start, move) or first_progress(rules, after):
                yield move, after

    key = partial(arrangement, rules)
    ways = best_first(start, onward, lambda way: work_left(rules, way.end), LOOKAHEAD_LIMIT, key)
    return next(way.steps[0] for way in ways if way.steps)


def _fill_a_space(rules: BuildingRules, position: Position) -> Line:
    """Fill an empty column in the least harmful way, so that a row can be dealt."""
    fills = (m for m in distinct_moves(rules, position) if not position.columns[m.target.slot])
    return (min(fills, key=lambda move: work_left(rules, rules.advance(position, move))),)
