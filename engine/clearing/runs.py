"""This search serves games such as TriPeaks. In full, it is complete and finds a shortest win.

Every card takes one move, so the shortest win is the one with the fewest draws. The search goes a
draw at a time, and keeps every spread that some play has left so far: a player who got there early
can simply draw on. For the same reason, a spread is tried against each rank only once.
"""

from functools import cache
from heapq import nsmallest
from typing import TypeAlias

from engine.cards import SUIT_SIZE, rank_of
from engine.clearing.rules import ClearingRules, held_places
from engine.moves import COLUMNS, DRAW, WASTE, Line, Move
from engine.position import Position
from engine.search.space import Memo
from engine.search.stepwise import Search, Verdict

QUICK_WIDTH = 100
"""The first sweep keeps so many spreads after each draw."""
STATES_A_YIELD = 256
FULL_WIDTH = 100_000
"""It bounds the memory. TriPeaks has fewer than 25,000 spreads in all."""

_Path: TypeAlias = "tuple[int, int, _Path] | None"
"""A path holds the last card's place, the draws that came before it, and the earlier path."""


def sweep(rules: ClearingRules, position: Position, width: int) -> Search:
    free, ranks = _free_places(rules), range(SUIT_SIZE)
    rank_at = [rank_of(cards[0]) if cards else -1 for cards in position.columns]
    neighbours = [{other for other in ranks if rules.removal.allows(rank, other)} for rank in ranks]
    paths: dict[int, _Path] = {held_places(position): None}
    tried: list[set[int]] = [set() for _ in ranks]
    states, dropped = 0, False
    for draws, drawn in enumerate(map(rank_of, position.waste[-1:] + position.stock)):
        if len(paths) > width:
            fewest_left = nsmallest(width, paths, key=int.bit_count)
            paths, dropped = {spread: paths[spread] for spread in fewest_left}, True
        untried = [(spread, drawn, paths[spread]) for spread in paths.keys() - tried[drawn]]
        tried[drawn].update(paths)
        while untried:
            spread, top, path = untried.pop()
            if not spread:
                return _line(path)
            for slot in free[spread]:
                rank = rank_at[slot]
                if rank in neighbours[top] and (after := spread ^ 1 << slot) not in tried[rank]:
                    tried[rank].add(after)
                    paths.setdefault(after, onward := (slot, draws, path))
                    untried.append((after, rank, onward))
            if not (states := states + 1) % STATES_A_YIELD:
                yield
    return Verdict.UNKNOWN if dropped else Verdict.UNWINNABLE


@cache
def _free_places(rules: ClearingRules) -> Memo[int, list[int]]:
    """Every deal of a game meets the same spreads, and a review searches dozens of deals."""
    return Memo(rules.free_places)


def _line(path: _Path) -> Line:
    if path is None:
        return ()
    slot, draws, before = path
    draws -= before[1] if before else 0
    return (*_line(before), *[DRAW] * draws, Move(COLUMNS[slot], WASTE))
