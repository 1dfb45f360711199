"""A candidate is a position near the end of a deal, where few moves are open and one loses.

Good play leaves so much room that its last moves cannot go wrong. So this explores a deal as a
cramped player would, sorting the cards while keeping as few moves open as it can.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush, nsmallest
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from engine.building.rules import BuildingRules
from engine.building.solver import freecell, klondike
from engine.building.solver.klondike_model import DEALT_FIELD, STOCK_SHIFT, Graph
from engine.cards import Cards, rank_of
from engine.moves import Line
from engine.position import Position
from engine.search.memo import Memo

State = TypeVar("State", bound=Hashable)

STATE_LIMIT = 5000
LEVELS = 4
NOISE = 3
MOST_WINNING_MOVES = 2
MOST_CANDIDATES = 40
FINISH_WIDTH, FINISH_DEPTH = 10, 11


def candidate_lines(rules: BuildingRules, start: Position, random: Random) -> Iterator[Line]:
    """Find lines from the start of a FreeCell or Klondike deal to such positions."""
    game = _FreeCell(rules, start) if rules.cells else _Klondike(rules, start)
    return game.candidates(random)


class _Game(ABC, Generic[State]):
    start: State
    puzzle_range: range
    """Puzzles are found at these values of `disorder`."""

    @abstractmethod
    def neighbours(self, state: State) -> list[State]: ...

    @abstractmethod
    def disorder(self, state: State) -> int:
        """Estimate the decisions that are left. With none, the game is won."""

    @abstractmethod
    def line(self, path: list[State]) -> Line: ...

    def estimate(self, state: State) -> int:
        return self.disorder(state)

    def candidates(self, random: Random) -> Iterator[Line]:
        parents, onward = self._explore(random)
        alive = _maybe_winnable(onward)
        candidates = [
            state
            for state, neighbours in onward.items()
            if self.disorder(state) in self.puzzle_range
            and 0
            < sum(after in alive for after in neighbours)
            <= min(len(neighbours) - 1, MOST_WINNING_MOVES)
        ]
        for state in filter(
            self._is_nearly_won, nsmallest(MOST_CANDIDATES, candidates, key=self.disorder)
        ):
            path = [state]
            while path[-1] != self.start:
                path.append(parents[path[-1]])
            yield self.line(path[::-1])

    def _explore(self, random: Random) -> tuple[dict[State, State], dict[State, list[State]]]:
        """Return each state's parent, and the neighbours of each that was explored.

        The lowest values of `disorder` take turns, each exploring its state with fewest moves.
        """
        parents = {self.start: self.start}
        onward: dict[State, list[State]] = {}
        queues: defaultdict[int, list[tuple[float, State]]] = defaultdict(list)
        queues[self.disorder(self.start)].append((0, self.start))
        while len(onward) < STATE_LIMIT and (levels := [n for n in sorted(queues) if queues[n]]):
            for level in max(
                [n for n in levels if n in self.puzzle_range], levels[:LEVELS], key=len
            ):
                _, state = heappop(queues[level])
                onward[state] = neighbours = self.neighbours(state)
                for after in neighbours:
                    if (
                        after not in parents
                        and (left := self.disorder(after)) >= self.puzzle_range.start
                    ):
                        parents[after] = state
                        heappush(queues[left], (len(neighbours) + NOISE * random.random(), after))
        return parents, onward

    def _is_nearly_won(self, start: State) -> bool:
        beam, visited = [start], {start}
        for _ in range(FINISH_DEPTH):
            onward = (after for state in beam for after in self.neighbours(state))
            fresh = dict.fromkeys(after for after in onward if after not in visited)
            if not all(map(self.disorder, fresh)):
                return True
            visited.update(fresh)
            beam = nsmallest(FINISH_WIDTH, fresh, key=self.estimate)
        return False


class _FreeCell(_Game[freecell.State]):
    puzzle_range = range(4, 9)

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self._space = freecell.FreeCell(rules, position)
        self._blockers = Memo(_blockers)
        self.start = self._space.start

    def neighbours(self, state: freecell.State) -> list[freecell.State]:
        return self._space.neighbours(state)

    def disorder(self, state: freecell.State) -> int:
        return sum(map(self._blockers.__getitem__, state[0]))

    def estimate(self, state: freecell.State) -> int:
        columns, cells, _ = state
        return 2 * self.disorder(state) + len(cells) - 2 * columns.count(b"")

    def line(self, path: list[freecell.State]) -> Line:
        return tuple(self._space.line(path))


class _Klondike(_Game[int]):
    puzzle_range = range(2, 11)

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self._rules, self._position = rules, position
        self._model = Graph(position, rules.draw, counting=True)
        self.start = self._model.start

    def neighbours(self, state: int) -> list[int]:
        return self._model.successors(state)

    def disorder(self, state: int) -> int:
        face_down = self._model.dealt[state & DEALT_FIELD].face_down
        return face_down.bit_count() + (state >> STOCK_SHIFT).bit_count()

    def line(self, path: list[int]) -> Line:
        return tuple(klondike.real_moves(self._rules, self._position, self._model, path))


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
