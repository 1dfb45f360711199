"""A beam search goes over a compact model of a game again and again, each time wider."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from engine.moves import Line
from engine.search.stepwise import Answer, Search, Verdict

State = TypeVar("State", bound=Hashable)
Steps: TypeAlias = list[tuple[int, State]]
"""Each neighbouring state follows its cost. A cheaper state is nearer to a win."""

STATES_A_YIELD = 32
STATE_LIMIT = 450_000
"""This keeps a sweep under 300 MB."""


class Space(ABC, Generic[State]):
    """A space holds the states that follow from a position, in stages that come in order."""

    start: State
    widths: Sequence[int]
    """A stage may keep so many states, sweep by sweep."""
    complete = True
    """No move that could matter is left out, so a sweep that dropped nothing is a proof."""
    thinning = 1
    """One in so many of a stage's states, the cheapest, go on to the next stage."""

    def steps(self, state: State, cost: int) -> Steps[State]:
        """List the neighbours in the same stage."""
        return []

    @abstractmethod
    def next_stage(self, state: State, cost: int) -> Steps[State]:
        """List the neighbours in the next stage."""

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def line(self, path: list[State]) -> Line:
        """Return the real moves that pass through some states, the first of which is `start`."""


_Node: TypeAlias = tuple[int, int, State, "_Node[State] | None"]


def search(space: Space[State]) -> Search:
    for width in space.widths:
        answer = yield from sweep(space, width)
        if answer.verdict is not Verdict.UNKNOWN:
            return answer
    return Answer(Verdict.UNKNOWN)


def sweep(space: Space[State], width: int, *, with_line: bool = True) -> Search:
    """Make one pass, best first within each stage, keeping `width` states of each.

    `unwinnable` is a proof for the real game only if the space is `complete`.
    """
    order = count(0, -1)  # Among equals, the newest goes first.
    visited: set[State] = set()
    frontier: list[_Node[State]] = [(0, 0, space.start, None)]
    dropped = False
    while frontier:
        stage: list[_Node[State]] = []
        while frontier and len(stage) < width:
            cost, _, state, _ = node = heappop(frontier)
            if state in visited:
                continue
            if space.is_won(state):
                return Answer(Verdict.WINNABLE, space.line(_path(node)) if with_line else ())
            visited.add(state)
            stage.append(node)
            for price, after in space.steps(state, cost):
                if after not in visited:
                    heappush(frontier, (price, next(order), after, node))
            if not len(visited) % STATES_A_YIELD:
                yield
        kept = sorted(stage)[: width // space.thinning]
        dropped |= bool(frontier) or len(kept) < len(stage)
        frontier = []
        for done, node in enumerate(kept, 1):
            for price, after in space.next_stage(node[2], node[0]):
                if after not in visited:
                    frontier.append((price, next(order), after, node))
            if not done % STATES_A_YIELD:
                if len(visited) + len(frontier) > STATE_LIMIT:
                    return Answer(Verdict.UNKNOWN)
                yield
        heapify(frontier)
    return Answer(Verdict.UNKNOWN if dropped else Verdict.UNWINNABLE)


def _path(node: "_Node[State] | None") -> list[State]:
    path = []
    while node:
        _, _, state, node = node
        path.append(state)
    return path[::-1]
