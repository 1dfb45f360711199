"""A space is a compact model of a game, which can be searched by beams or completely."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from engine.moves import Move
from engine.search.stepwise import Search, Verdict, in_turn

State = TypeVar("State", bound=Hashable)
V = TypeVar("V")
Steps: TypeAlias = list[tuple[int, State]]
"""Each neighbouring state follows its cost. A cheaper state is nearer to a win."""
_Node: TypeAlias = tuple[int, int, State, "_Node[State] | None"]

MEMO_LIMIT = 60_000


class Memo(dict[State, V]):
    """A memo computes each missing value once. It empties itself when full, to bound its memory.

    The models' inner loops use it, since a call to `functools.cache` costs too much.
    """

    def __init__(self, compute: Callable[[State], V]) -> None:
        self._compute = compute

    def __missing__(self, key: State) -> V:
        if len(self) >= MEMO_LIMIT:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Space(ABC, Generic[State]):
    """A space holds the states that follow from a position, in stages that come in order."""

    start: State
    widths: Sequence[int] = ()
    """A stage may keep so many states, sweep by sweep."""
    thinning = 1
    """One in so many of a stage's states, the cheapest, go on to the next stage."""
    states_a_yield = 32
    state_limit = 450_000
    """This keeps a search under 300 MB."""

    def steps(self, state: State, cost: int) -> Steps[State]:
        """List the neighbours in the same stage."""
        return []

    @abstractmethod
    def next_stage(self, state: State, cost: int) -> Steps[State]:
        """List the neighbours in the next stage."""

    @abstractmethod
    def is_won(self, state: State) -> bool: ...

    @abstractmethod
    def line(self, path: list[State]) -> Iterable[Move]:
        """Yield the real moves that pass through some states, the first of which is `start`."""

    def key(self, state: State) -> Hashable:
        """Of the states that share a key, only the first to come up is searched."""
        return state

    def search(self) -> Search:
        return in_turn(*map(self.sweep, self.widths))

    def sweep(self, width: int) -> Search:
        """Go best first within each stage, keeping `width` states. It is a proof if none drops."""
        order = count(0, -1)  # Among equals, the newest goes first.
        visited: set[Hashable] = set()
        frontier: list[_Node[State]] = [(0, 0, self.start, None)]
        dropped = False
        while frontier:
            stage: list[_Node[State]] = []
            while frontier and len(stage) < width:
                cost, _, state, _ = node = heappop(frontier)
                if (key := self.key(state)) in visited:
                    continue
                if self.is_won(state):
                    return self.line(_path(node))
                visited.add(key)
                stage.append(node)
                for price, after in self.steps(state, cost):
                    if after not in visited:
                        heappush(frontier, (price, next(order), after, node))
                if not len(visited) % self.states_a_yield:
                    yield
            kept = sorted(stage)[: width // self.thinning]
            dropped |= bool(frontier) or len(kept) < len(stage)
            frontier = []
            for done, node in enumerate(kept, 1):
                for price, after in self.next_stage(node[2], node[0]):
                    if after not in visited:
                        frontier.append((price, next(order), after, node))
                if not done % self.states_a_yield:
                    if len(visited) + len(frontier) > self.state_limit:
                        return Verdict.UNKNOWN
                    yield
            heapify(frontier)
        return Verdict.UNKNOWN if dropped else Verdict.UNWINNABLE

    def take_turns(self, group_of: Callable[[State], Hashable], states_a_yield: int) -> Search:
        """Go best first within groups of states, which take turns. No state is dropped.

        One queue for all would spend the whole budget in whichever group the costs favour.
        """
        visited, done = {self.key(self.start)}, count(1)
        groups: defaultdict[Hashable, list[_Node[State]]] = defaultdict(list)
        groups[group_of(self.start)].append((0, 0, self.start, None))
        while queues := list(filter(None, groups.values())):
            if len(visited) > self.state_limit:
                return Verdict.UNKNOWN
            for queue in queues:
                cost, _, state, _ = node = heappop(queue)
                if self.is_won(state):
                    return self.line(_path(node))
                for price, after in self.next_stage(state, cost):
                    if (key := self.key(after)) not in visited:
                        visited.add(key)
                        heappush(groups[group_of(after)], (price, -len(visited), after, node))
                if not next(done) % states_a_yield:
                    yield
        return Verdict.UNWINNABLE


def _path(node: "_Node[State] | None") -> list[State]:
    path = []
    while node:
        _, _, state, node = node
        path.append(state)
    return path[::-1]
