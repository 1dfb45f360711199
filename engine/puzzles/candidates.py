"""A candidate is a position near the end of a deal, where few moves are open and one loses.

Good play leaves so much room that its last moves cannot go wrong. So this explores a deal as a
cramped player would, sorting the cards while keeping as few moves open as it can.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush, nsmallest
from itertools import accumulate
from random import Random
from typing import Any, Generic, NamedTuple

from engine.building.rules import BuildingRules
from engine.building.solver import freecell, klondike
from engine.building.solver.klondike_model import DEALT_FIELD, STOCK_SHIFT, Graph
from engine.cards import Cards, rank_of
from engine.moves import Line, Move
from engine.position import Position
from engine.search.space import Memo, State
from engine.search.walks import beam, breadth_first, path_to

STATE_LIMIT = 5000
LEVELS = 4
NOISE = 3
MOST_WINNERS = 2
MOST_CANDIDATES = 40
FINISH_WIDTH, FINISH_DEPTH = 10, 11


class _Game(NamedTuple, Generic[State]):
    start: State
    neighbours: Callable[[State], list[State]]
    line: Callable[[list[State]], Iterable[Move]]
    disorder: Callable[[State], int]
    """This estimates the decisions that are left. With none, the game is won."""
    cost: Callable[[State], int]
    puzzle_range: range
    """Puzzles are found at these values of `disorder`."""


def candidate_lines(rules: BuildingRules, start: Position, random: Random) -> Iterator[Line]:
    """Find lines from the start of a FreeCell or Klondike deal to such positions."""
    game: _Game[Any] = _freecell(rules, start) if rules.cells else _klondike(rules, start)
    parents, onward = _explore(game, random)
    alive = _maybe_winnable(onward)

    def is_tight(state: Hashable) -> bool:
        winners = sum(after in alive for after in onward[state])
        return 0 < winners <= min(len(onward[state]) - 1, MOST_WINNERS)

    late = (state for state in onward if game.disorder(state) in game.puzzle_range)
    finishing = beam(FINISH_WIDTH, FINISH_DEPTH, game.cost)
    for state in nsmallest(MOST_CANDIDATES, filter(is_tight, late), key=game.disorder):
        ways = breadth_first(state, lambda at: enumerate(game.neighbours(at)), keep=finishing)
        if any(not game.disorder(way.end) for way in ways):
            yield tuple(game.line(path_to(state, parents)))


def _explore(
    game: _Game[State], random: Random
) -> tuple[dict[State, State], dict[State, list[State]]]:
    """Return each state's parent, and the neighbours of each that was explored.

    The lowest values of `disorder` take turns, each exploring its state with fewest moves.
    """
    parents, span = {game.start: game.start}, game.puzzle_range
    onward: dict[State, list[State]] = {}
    queues: defaultdict[int, list[tuple[float, State]]] = defaultdict(list)
    queues[game.disorder(game.start)].append((0, game.start))
    while len(onward) < STATE_LIMIT and (levels := [n for n in sorted(queues) if queues[n]]):
        for level in max([n for n in levels if n in span], levels[:LEVELS], key=len):
            _, state = heappop(queues[level])
            onward[state] = neighbours = game.neighbours(state)
            for after in neighbours:
                if after not in parents and (left := game.disorder(after)) >= span.start:
                    parents[after] = state
                    heappush(queues[left], (len(neighbours) + NOISE * random.random(), after))
    return parents, onward


def _freecell(rules: BuildingRules, start: Position) -> _Game[freecell.State]:
    model, blockers = freecell.FreeCell(rules, start), Memo(_blockers)

    def disorder(state: freecell.State) -> int:
        return sum(map(blockers.__getitem__, state[0]))

    def cost(state: freecell.State) -> int:
        columns, cells, _ = state
        return 2 * disorder(state) + len(cells) - 2 * columns.count(b"")

    return _Game(model.start, model.neighbours, model.line, disorder, cost, range(4, 9))


def _klondike(rules: BuildingRules, start: Position) -> _Game[int]:
    graph = Graph(start, rules.draw, counting=True)

    def disorder(state: int) -> int:
        face_down = graph.dealt[state & DEALT_FIELD].face_down
        return face_down.bit_count() + (state >> STOCK_SHIFT).bit_count()

    line = partial(klondike.real_moves, rules, start, graph)
    return _Game(graph.start, graph.successors, line, disorder, disorder, range(2, 11))


def _blockers(column: Cards) -> int:
    """Count the runs that lie over a lower card."""
    lowest = accumulate(map(rank_of, column), min)
    return sum(
        rank_of(card) > low and card not in freecell.HOLDS[under]
        for under, card, low in zip(column, column[1:], lowest, strict=False)
    )


def _maybe_winnable(onward: dict[State, list[State]]) -> set[State]:
    """Find the states that lead to an unexplored one. No win is explored, so the rest are lost."""
    sources = defaultdict(list)
    for state, neighbours in onward.items():
        for after in neighbours:
            sources[after].append(state)
    stack = [state for state in sources if state not in onward]
    alive = set(stack)
    while stack:
        fresh = set(sources[stack.pop()]) - alive
        alive |= fresh
        stack += fresh
    return alive
