"""Klondike's graph is searched depth first for any win, and by a beam for a short one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise, starmap
from random import Random
from typing import NamedTuple, TypeAlias

from engine.building.rules import BuildingRules
from engine.building.solver.klondike_model import (
    DEALT_FIELD,
    HOME_FIELD,
    HOMES,
    STOCK_SHIFT,
    WON,
    Graph,
    hopeful_depths,
)
from engine.cards import Card
from engine.moves import COLUMNS, DRAW, Area, Move
from engine.piles import moved_card
from engine.position import Position
from engine.search.space import Memo, Space, Steps
from engine.search.stepwise import Search, Verdict
from engine.search.walks import path_to
from engine.stock import waste_sizes

STATE_LIMIT = 700_000
"""This keeps a search under 300 MB."""
TURN_LENGTH = 40
FACE_DOWN_WEIGHT = 3


def handles(rules: BuildingRules) -> bool:
    return rules.game == "klondike"


def search(rules: BuildingRules, position: Position) -> Search:
    """Search depth first in groups of states, which take turns so that no dead end hogs the time.

    A group's states share their `depths`: how many dealt cards each column still holds. Groups
    with fewer face-down cards and fewer turns so far go first.
    """
    graph = Graph(position, rules.draw)
    hopeful, successors = hopeful_depths(graph), graph.successors
    random = Random(0)
    parents = {graph.start: graph.start}
    stacks: defaultdict[int, list[int]] = defaultdict(list)
    turns: Counter[int] = Counter()
    queue: list[tuple[int, int]] = []

    def enqueue(depths: int) -> None:
        face_down = graph.dealt[depths].face_down.bit_count()
        heappush(queue, (turns[depths] + FACE_DOWN_WEIGHT * face_down, depths))

    if hopeful[depths := graph.start & DEALT_FIELD]:
        stacks[depths].append(graph.start)
        enqueue(depths)
    while queue:
        if len(parents) > STATE_LIMIT:
            return Verdict.UNKNOWN
        _, depths = heappop(queue)
        stack = stacks[depths]
        pick = random.randrange(len(stack))
        stack[pick], stack[-1] = stack[-1], stack[pick]
        for _ in range(TURN_LENGTH):
            if (state := stack.pop()) == WON:
                return real_moves(rules, position, graph, path_to(WON, parents))
            for after in reversed(successors(state)):
                if after in parents:
                    continue
                if (next_depths := after & DEALT_FIELD) != depths:
                    if not hopeful[next_depths]:
                        continue
                    if not stacks[next_depths]:
                        enqueue(next_depths)
                parents[after] = state
                stacks[next_depths].append(after)
            if not stack:
                break
        turns[depths] += 1
        if stack:
            enqueue(depths)
        yield
    return Verdict.UNWINNABLE


def real_moves(
    rules: BuildingRules, position: Position, graph: Graph, path: Iterable[int]
) -> Iterator[Move]:
    """Replay the path on a real table, filling in the draws and twin moves that the graph skips."""
    for card, goes_home in starmap(graph.step_between, pairwise(path)):
        done = False
        while not done:
            move, done = _next_move_for(rules, position, card, goes_home)
            yield move
            position = rules.advance(position, move)


def _next_move_for(
    rules: BuildingRules, position: Position, card: Card, goes_home: bool
) -> tuple[Move, bool]:
    """Return the card's own move and True, or a move that uncovers or draws toward it and False."""
    moves = rules.card_moves(position)
    area = Area.FOUNDATION if goes_home else Area.COLUMN
    for move in moves:
        if move.target.area is area and moved_card(rules, position, move) == card:
            return move, True
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            cover = len(column) - 1 - column.index(card)
            hops = (m for m in moves if (m.source, m.size) == (pile, cover))
            return next(m for m in hops if m.target.area is Area.COLUMN), False
    return DRAW, False


State: TypeAlias = tuple[int, int]
"""A state pairs the graph's with the true size of the waste, which the graph rounds."""


class Prices(NamedTuple):
    """Each feature is expected to cost so much on the way to a win, in tenths of a move."""

    draw: int
    not_home: int
    dealt: int
    in_stock: int


FEW_MOVES = Prices(draw=10, not_home=10, dealt=19, in_stock=21)
FEW_PLAYS = Prices(draw=0, not_home=10, dealt=12, in_stock=6)


class ShortKlondike(Space[State]):
    """Each move is a stage, so states compete on draws made and work left."""

    widths = (30, 150, 500, 1500)

    def __init__(self, rules: BuildingRules, position: Position, prices: Prices) -> None:
        self._rules, self._position, self._prices = rules, position, prices
        self._graph = Graph(position, rules.draw, counting=prices.draw > 0)
        self._hopeful = hopeful_depths(self._graph)
        self._costs, self._draws = Memo(self._table_cost), Memo(self._count_draws)
        self.start = self._graph.start, len(position.waste)

    def is_won(self, state: State) -> bool:
        return state[0] == WON

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        before, waste = state
        costs, stock, table = self._costs, before >> STOCK_SHIFT, HOME_FIELD | DEALT_FIELD
        cost -= costs[before & table]
        steps = []
        for after in self._graph.successors(before):
            if not self._hopeful[after & DEALT_FIELD]:
                continue
            price, left = cost + costs[after & table], waste
            if taken := stock ^ after >> STOCK_SHIFT:
                price -= self._prices.in_stock
                if self._prices.draw:
                    left = (stock & taken - 1).bit_count()
                    price += self._prices.draw * self._draws[stock.bit_count(), waste, left + 1]
            steps.append((price, (after, left)))
        return steps

    def line(self, path: list[State]) -> Iterator[Move]:
        return real_moves(self._rules, self._position, self._graph, [state for state, _ in path])

    def _table_cost(self, state: int) -> int:
        face_down, anchors, _ = self._graph.dealt[state & DEALT_FIELD]
        dealt, home = (face_down | anchors).bit_count(), HOMES[state & HOME_FIELD].cards.bit_count()
        return self._prices.dealt * dealt - self._prices.not_home * home

    def _count_draws(self, trip: tuple[int, int, int]) -> int:
        total, waste, goal = trip
        return dict(waste_sizes(self._rules.draw, total, waste))[goal]
