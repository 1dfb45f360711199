"""This beam over Klondike's model looks for a short win, in moves or in plays."""

from typing import NamedTuple, TypeAlias

from engine.building.rules import BuildingRules
from engine.building.solver.klondike import real_moves
from engine.building.solver.klondike_bound import hopeful_depths
from engine.building.solver.klondike_model import (
    DEALT_FIELD,
    HOME_FIELD,
    HOMES,
    STOCK_SHIFT,
    WON,
    Model,
)
from engine.moves import Line
from engine.position import Position
from engine.search.beam import Space, Steps
from engine.search.memo import Memo

State: TypeAlias = tuple[int, int]
"""A state pairs the model's with the true size of the waste, which the model rounds."""


class Prices(NamedTuple):
    """Each feature is expected to cost so much on the way to a win, in tenths of a move."""

    draw: int
    not_home: int
    dealt: int
    in_stock: int


FEW_MOVES = Prices(draw=10, not_home=10, dealt=19, in_stock=21)
FEW_PLAYS = Prices(draw=0, not_home=10, dealt=12, in_stock=6)


class ShortKlondike(Space[State]):
    """Each of the model's moves is a stage, so states compete on draws made and work left."""

    widths = (30, 150, 500, 1500)
    complete = False

    def __init__(self, rules: BuildingRules, position: Position, prices: Prices) -> None:
        self._rules, self._position, self._prices = rules, position, prices
        self._model = Model(position, rules.draw, counting=prices.draw > 0)
        self._hopeful = hopeful_depths(self._model)
        self._home_costs = Memo(self._home_cost)
        self._column_costs = Memo(self._column_cost)
        self._draws = Memo(self._count_draws)
        self.start = self._model.start, len(position.waste)

    def is_won(self, state: State) -> bool:
        return state[0] == WON

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        before, waste = state
        homes, columns, stock = self._home_costs, self._column_costs, before >> STOCK_SHIFT
        cost -= homes[before & HOME_FIELD] + columns[before & DEALT_FIELD]
        steps = []
        for after in self._model.successors(before):
            if not self._hopeful[depths := after & DEALT_FIELD]:
                continue
            price, left = cost + homes[after & HOME_FIELD] + columns[depths], waste
            if taken := stock ^ after >> STOCK_SHIFT:
                price -= self._prices.in_stock
                if self._prices.draw:
                    left = (stock & taken - 1).bit_count()
                    price += self._prices.draw * self._draws[stock.bit_count(), waste, left + 1]
            steps.append((price, (after, left)))
        return steps

    def line(self, path: list[State]) -> Line:
        return real_moves(self._rules, self._position, self._model, [state for state, _ in path])

    def _home_cost(self, field: int) -> int:
        return -self._prices.not_home * HOMES[field].cards.bit_count()

    def _column_cost(self, field: int) -> int:
        face_down, anchors, _ = self._model.dealt[field]
        return self._prices.dealt * (face_down | anchors).bit_count()

    def _count_draws(self, trip: tuple[int, int, int]) -> int:
        total, waste, goal = trip
        draws = 0
        while waste != goal:
            waste = 0 if waste == total else min(waste + self._rules.draw, total)
            draws += 1
        return draws
