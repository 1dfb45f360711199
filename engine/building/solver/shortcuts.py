"""This search finds a short stretch of a won game that fewer moves would have covered."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, reduce
from heapq import heappop, heappush
from itertools import count, pairwise
from math import ceil
from typing import NamedTuple, TypeAlias

from engine.building.progress import arrangement, choices
from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card
from engine.moves import DRAW, Line
from engine.piles import moved_card
from engine.play import positions_along
from engine.position import Position
from engine.search.lines import Shortcut, cards_moved
from engine.search.stepwise import Budget

MOST_PLAYS = 10
"""A stretch holds so many card moves. Draws are not counted, since they are easy to follow."""
MOST_MOVES = 30
MOST_BETTER_PLAYS = 7
SEARCH_LIMIT = 25
"""So many positions are explored for one stretch."""

_Length: TypeAlias = Callable[[Line], int]
_SPACE, _CELL = -1, -2


class _Stretch(NamedTuple):
    promise: float
    """A shortcut through the stretch could be worth this much at most."""
    begin: int
    end: int


def best_shortcut(
    rules: BuildingRules, start: Position, played: Line, budget: Budget, length: _Length = len
) -> Shortcut | None:
    """Find the one that saves most and, among equals, is quickest to read."""
    positions = list(positions_along(rules, start, played))
    best, best_worth = None, 0.0
    untried = sorted(_stretches(rules, positions, played, length))
    while untried and budget():
        _, begin, end = untried.pop()
        stretch = played[begin:end]
        better = _shorter_way(rules, positions[begin], stretch)
        if better is None:
            continue
        if (worth := _worth(length(stretch) - length(better), stretch)) > best_worth:
            best, best_worth = Shortcut(begin, positions[begin], stretch, better), worth
            # A part of this stretch may hold the whole saving, so its parts are tried next.
            untried = [other for other in untried if other.promise > worth]
            untried.sort(key=lambda other: (begin <= other.begin and other.end <= end, other))
    return best


def _worth(saving: int, stretch: Line) -> float:
    """Saving a move makes up for four more moves to read, but any saving is worth telling."""
    plays = len(stretch) - stretch.count(DRAW)
    return saving + (MOST_PLAYS - plays) / 4 - len(stretch) / 100 if saving > 0 else 0


def _stretches(
    rules: BuildingRules, positions: Sequence[Position], played: Line, length: _Length
) -> Iterator[_Stretch]:
    """Find the stretches that took more moves than the change on the table accounts for."""
    for begin, position in enumerate(positions):
        if rules.finishing_line(position) == played[begin:]:
            return  # Finish for me played the rest.
        for end in range(begin + 1, min(begin + MOST_MOVES, len(played)) + 1):
            stretch = played[begin:end]
            deals_a_row = stretch[-1] == DRAW and not rules.draw
            if deals_a_row or len(stretch) - stretch.count(DRAW) > MOST_PLAYS:
                break
            goal = positions[end]
            plays = _plays_needed(rules, position, goal)
            spare = length(stretch) - plays - length((DRAW,) * _draws_needed(rules, position, goal))
            if spare > 0 and plays <= MOST_BETTER_PLAYS:
                yield _Stretch(_worth(spare, stretch), begin, end)


def _shorter_way(rules: BuildingRules, start: Position, played: Line) -> Line | None:
    """Search by A*, moving only the cards that were moved."""
    goal = reduce(rules.advance, played, start)
    movable, goal_key, order = cards_moved(rules, start, played), arrangement(rules, goal), count()
    visited: set[Hashable] = set()
    frontier: list[tuple[int, int, int, Position, Line]] = [(0, 0, 0, start, ())]
    while frontier and len(visited) < SEARCH_LIMIT:
        _, plays_left, _, position, line = heappop(frontier)
        if (key := arrangement(rules, position)) == goal_key:
            return line
        if key in visited:
            continue
        visited.add(key)
        # Where the stock goes round, draws come with the play that they lead to, or last of all.
        draws = not plays_left if rules.redeals else position.stock != goal.stock
        for step in choices(rules, position) + [(DRAW,)] * (draws and rules.can_draw(position)):
            before = reduce(rules.advance, step[:-1], position)
            if step[-1] != DRAW and moved_card(rules, before, step[-1]) not in movable:
                continue
            way, after = line + step, rules.advance(before, step[-1])
            plays = _plays_needed(rules, after, goal)
            length = len(way) + plays + _draws_needed(rules, after, goal)
            if length < len(played) and len(way) - way.count(DRAW) + plays <= MOST_BETTER_PLAYS:
                heappush(frontier, (length, plays, next(order), after, way))
    return None


@lru_cache(maxsize=256)
def _supports(position: Position) -> Counter[tuple[Card, Card]]:
    """Pair each card in a column or a cell with what it lies on."""
    supports = Counter((cell[0], _CELL) for cell in position.cells if cell)
    for column in position.columns:
        supports.update((card, under) for under, card in pairwise((_SPACE, *column)))
    return supports


def _plays_needed(rules: BuildingRules, position: Position, goal: Position) -> int:
    """At least so many card moves lie between two positions: a move gives one card a new place."""
    now, then = _supports(position), _supports(goal)
    arrivals = (then - now).total()
    if not rules.foundations.whole_runs:
        heights = zip(position.foundations, goal.foundations, strict=True)
        return arrivals + sum(max(0, later - height) for height, later in heights)
    # A whole run leaves by itself, so only its breaks had to be mended, and its King need not move.
    breaks = sum(n for (card, under), n in (now - then).items() if under != card + 1)
    return max(arrivals, breaks - (goal.cards_home - position.cards_home) // SUIT_SIZE)


def _draws_needed(rules: BuildingRules, position: Position, goal: Position) -> int:
    """At least so many draws lie between two positions."""
    if not rules.draw:
        return 0
    if rules.redeals and _needs_another_pass(position, goal):
        return ceil(len(position.stock) / rules.draw) + 1 + ceil(len(goal.waste) / rules.draw)
    return ceil((len(position.stock) - len(goal.stock)) / rules.draw)


def _needs_another_pass(position: Position, goal: Position) -> bool:
    """Within one pass, cards leave only the front of the stock and the top of the waste."""
    staying = bytes(card for card in position.waste if card in goal.waste)
    return not (position.stock.endswith(goal.stock) and position.waste.startswith(staying))
