"""For games whose stock goes round: the best way to turn the next face-down card.

A card left in such a stock stays available, while one put on the table takes up a place. So it
pays to play from the stock only as part of a plan that turns a card.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.merit import is_progress, is_tidying, turns_a_card
from engine.moves import WASTE, Area, Line, Move
from engine.play import advance
from engine.position import Position
from engine.progress import distinct_moves, stock_plays
from engine.rules import Rules

PLAN_LIMIT = 170
"""Plans looked at for one hint, which keeps it within 20 ms."""
STEP_COST = 3
DEPTH_BONUS = 3


class _Plan(NamedTuple):
    moves: Line
    cost: int
    done: bool


def plan_to_uncover(rules: Rules, start: Position) -> Line | None:
    """The cheapest plan that turns a card or, with none left to turn, empties the stock."""
    plans = (plan for plan in islice(_plans(rules, start), PLAN_LIMIT) if plan.done)
    best = min(plans, key=lambda plan: plan.cost, default=None)
    return best.moves if best else None


def _plans(rules: Rules, start: Position) -> Iterator[_Plan]:
    """Breadth first, until one step past the first plan that is done."""
    frontier = [(start, _Plan((), 0, done=False))]
    visited = set()
    depths_left = None
    while frontier and depths_left != 0:
        deeper = []
        for position, plan in frontier:
            for turned, step in _steps(rules, position, plan.moves):
                moves, cost = plan.moves + step, plan.cost + _cost(position, step[-1])
                if turns_a_card(position, step[-1]):
                    depths_left = depths_left or 2
                    yield _Plan(moves, cost, done=True)
                    continue
                after = _after(rules, position, turned, step[-1])
                if after.layout not in visited:
                    visited.add(after.layout)
                    longer = _Plan(moves, cost, done=after.all_showing and not start.all_showing)
                    deeper.append((after, longer))
                    yield longer
        frontier = deeper
        depths_left = depths_left and depths_left - 1


def _steps(rules: Rules, position: Position, plan: Line) -> list[tuple[int, Line]]:
    """Useful moves with their draws, each with the waste's size if it plays from there."""
    steps: list[tuple[int, Line]] = [
        (len(position.waste) * (move.source == WASTE), (move,))
        for move in distinct_moves(rules, position)
        if is_progress(rules, position, move)
        or (move.target.area is Area.COLUMN and is_tidying(rules, position, move))
    ]
    steps += stock_plays(rules, position)
    placed = plan and plan[-1].source == WASTE and plan[-1].target.area is Area.COLUMN
    if placed and rules.draw == 1:
        # Any card can be fetched at any time, so one is worth placing only to build on it.
        steps = [(turned, step) for turned, step in steps if step[-1].target == plan[-1].target]
    # In an order that drawing does not change, or a draw could change the plan for ever.
    return sorted(steps, key=lambda step: step[0])


def _after(rules: Rules, position: Position, turned: int, move: Move) -> Position:
    if turned:
        cards = position.waste + position.stock
        position = position._replace(waste=cards[:turned], stock=cards[turned:])
    return advance(rules, position, move)


def _cost(position: Position, move: Move) -> int:
    cost = STEP_COST
    if move.target.area is Area.FOUNDATION:
        # A card sent home far ahead of the other suits may be missed on the table.
        cost += max(0, position.foundations[move.target.slot] - min(position.foundations) - 1)
    if turns_a_card(position, move):
        cost -= DEPTH_BONUS * position.face_down[move.source.slot]
    return cost
