"""FreeCell is searched by narrow beams, whose lines are short, and then completely."""

from collections import defaultdict
from heapq import heappop, heappush

from engine.building.rules import BuildingRules
from engine.building.solver.freecell import FreeCell, State
from engine.position import Position
from engine.search import beam
from engine.search.stepwise import Answer, Search, Verdict

BEAMS_FIRST = 4
STATE_LIMIT = 450_000
"""This keeps a search under 300 MB."""


def search(rules: BuildingRules, position: Position, *, with_line: bool = True) -> Search:
    space = FreeCell(rules, position)
    for width in space.widths[:BEAMS_FIRST]:
        answer = yield from beam.sweep(space, width, with_line=with_line)
        if answer.verdict is not Verdict.UNKNOWN:
            return answer
    return (yield from by_room(space, with_line=with_line))


def by_room(space: FreeCell, *, with_line: bool = True) -> Search:
    """Search best first in groups that take turns. No state is dropped, so a loss is proven.

    A group's states have as many cards home, full cells and empty columns. A hard deal is won
    through cramped positions, which a beam drops in favour of roomier ones that lead nowhere.
    """
    parents = {space.start: space.start}
    groups: defaultdict[tuple[int, int, int], list[tuple[int, int, State]]] = defaultdict(list)
    groups[_room(space.start)].append((0, 0, space.start))
    while queues := [queue for queue in groups.values() if queue]:
        if len(parents) > STATE_LIMIT:
            return Answer(Verdict.UNKNOWN)
        for queue in queues:
            cost, _, state = heappop(queue)
            if space.is_won(state):
                path = [state]
                while path[-1] != space.start:
                    path.append(parents[path[-1]])
                return Answer(Verdict.WINNABLE, space.line(path[::-1]) if with_line else ())
            for price, after in space.next_stage(state, cost):
                if after not in parents:
                    parents[after] = state
                    heappush(groups[_room(after)], (price, -len(parents), after))
        yield
    return Answer(Verdict.UNWINNABLE)


def _room(state: State) -> tuple[int, int, int]:
    columns, cells, heights = state
    return sum(heights), len(cells), columns.count(b"")
