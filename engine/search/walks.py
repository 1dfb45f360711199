"""These two walks serve every small search. Each keeps the first way that it finds to a state."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush, nsmallest
from math import inf
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

State = TypeVar("State")
Step = TypeVar("Step")
Onward: TypeAlias = Callable[[State], Iterable[tuple[Step, State]]]


class Way(NamedTuple, Generic[State, Step]):
    end: State
    steps: tuple[Step, ...]


Keep: TypeAlias = Callable[[list[Way[State, Step]]], Iterable[Way[State, Step]]]


def beam(width: int, depth: int, cost: Callable[[State], int]) -> Keep[State, Any]:
    """Keep only the cheapest ways, and none once they are so deep."""
    return lambda ways: nsmallest(
        width if len(ways[0].steps) < depth else 0, ways, key=lambda way: cost(way.end)
    )


def breadth_first(
    start: State,
    onward: Onward[State, Step],
    key: Callable[[State], Hashable] = lambda state: state,
    keep: Keep[State, Step] = iter,
    limit: float = inf,
) -> Iterator[Way[State, Step]]:
    """Yield the start, and then the nearest first. `keep` picks the ways of a depth that go on.

    No new depth is begun once more than `limit` states are known.
    """
    depth: list[Way[State, Step]] = [Way(start, ())]
    visited = {key(start)}
    yield depth[0]
    while depth and len(visited) <= limit:
        kept, depth = keep(depth), []
        for state, steps in kept:
            for step, after in onward(state):
                if (name := key(after)) not in visited:
                    visited.add(name)
                    depth.append(Way(after, (*steps, step)))
                    yield depth[-1]


def best_first(
    start: State,
    onward: Onward[State, Step],
    cost: Callable[[Way[State, Step]], float],
    limit: int,
    key: Callable[[State], Hashable] = lambda state: state,
) -> list[Way[State, Step]]:
    """Go on from the cheapest until about `limit` states are known, and list them by cost."""
    way: Way[State, Step] = Way(start, ())
    found = [(cost(way), 0, way)]
    frontier, visited = found.copy(), {key(start)}
    while frontier and len(found) < limit:
        _, _, (state, steps) = heappop(frontier)
        for step, after in onward(state):
            if (name := key(after)) not in visited:
                visited.add(name)
                found.append((cost(way := Way(after, (*steps, step))), len(found), way))
                heappush(frontier, found[-1])
    return [way for _, _, way in sorted(found)]


def path_to(state: State, parents: Mapping[State, State]) -> list[State]:
    """List the states from the start, which is its own parent."""
    path = [state]
    while (state := parents[state]) != path[-1]:
        path.append(state)
    return path[::-1]
