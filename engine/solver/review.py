"""Where a game was lost, and where a won one went the long way round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.deals import Deal
from engine.moves import Line
from engine.play import positions_along
from engine.position import Position
from engine.rules import Rules
from engine.solver.lines import KnownLine
from engine.solver.search import Budget, Verdict
from engine.solver.simplify_line import polish
from engine.solver.solve import solve


@dataclass(frozen=True)
class Review:
    final: Verdict
    """Of the position that the game stands at."""
    alive_until: int | None = None
    """The most moves after which a win is known. None if not even the deal is known winnable."""
    rescue: Line = ()
    """A winning line from there."""
    after: Verdict = Verdict.UNKNOWN
    """Of the first position with no known win: the deal's, if `alive_until` is None."""


@dataclass(frozen=True)
class Detour:
    after: int
    """How many moves came before it."""
    position: Position
    played: Line
    shorter: Line
    """Another way to where `played` led. Empty if that went in a circle."""

    @property
    def cost(self) -> int:
        return len(self.played) - len(self.shorter)


@dataclass(frozen=True)
class WinReview:
    moves: int
    par: int | None
    """The deal's par, or else the length of the solver's line. A player can beat it."""
    detour: Detour | None
    """The costliest. None if no shorter way is known."""


def rest_of_line(rules: Rules, deal: Deal, position: Position) -> Line | None:
    """The way to win from a position on the deal's solution, or ahead of it by safe cards.

    It takes a few milliseconds and no search. None means only that a search is needed.
    """
    index, rest = last_on_line(rules, deal, [position])
    return rest if index == 0 else None


def last_on_line(rules: Rules, deal: Deal, positions: Sequence[Position]) -> tuple[int, Line]:
    """The last of some positions that the deal's solution serves, and the moves from there.

    The index is -1 if it serves none.
    """
    if not deal.solution:
        return -1, ()
    return KnownLine(rules, deal.start(rules), deal.solution).last_of(positions)


def review(rules: Rules, deal: Deal, played: Line, budgets: Callable[[], Budget]) -> Review:
    """Bisect the game. Each search takes a fresh budget from `budgets`, the last position first."""
    positions = list(positions_along(rules, deal.start(rules), played))
    alive, rescue = last_on_line(rules, deal, positions)
    doubts: dict[int, Verdict] = {}
    while alive < len(played) and alive + 1 not in doubts:
        if later := [moves for moves in doubts if moves > alive]:
            asked = (alive + min(later)) // 2 if alive >= 0 else 0
        else:
            asked = len(played)
        answer = solve(rules, positions[asked], budgets())
        if answer.verdict is Verdict.WINNABLE:
            # The new line may serve later positions too, even some that a search gave up on.
            line = KnownLine(rules, positions[asked], answer.moves)
            further, rescue = line.last_of(positions[asked:])
            alive = asked + further
        else:
            doubts[asked] = answer.verdict
    if alive == len(played):
        return Review(Verdict.WINNABLE, alive, rescue)
    # What follows a lost position is lost too.
    final = Verdict.UNWINNABLE if Verdict.UNWINNABLE in doubts.values() else Verdict.UNKNOWN
    return Review(final, alive if alive >= 0 else None, rescue, doubts[alive + 1])


def review_win(rules: Rules, deal: Deal, played: Line, budget: Budget) -> WinReview:
    """The budget is spent only on a deal that has no par."""
    start = deal.start(rules)
    best, par = deal.solution, deal.par
    if par is None:
        lines = (best, solve(rules, start, budget, short=True).moves)
        best = min(filter(None, lines), key=len, default=())
        par = len(best) or None
    # A slip within the player's own plan teaches more than another plan altogether.
    for line in (polish(rules, start, played), best):
        if detours := list(_detours(rules, start, played, line)):
            return WinReview(len(played), par, max(detours, key=lambda detour: detour.cost))
    return WinReview(len(played), par, None)


def _detours(rules: Rules, start: Position, played: Line, other: Line) -> Iterator[Detour]:
    """Each stretch between two meetings of the lines that the other covers in fewer moves."""
    reached_at = {p.layout: n for n, p in enumerate(positions_along(rules, start, other))}
    positions = list(positions_along(rules, start, played))
    meetings = [(0, 0)]
    for moves, position in enumerate(positions):
        if (theirs := reached_at.get(position.layout, -1)) >= meetings[-1][1]:
            meetings.append((moves, theirs))
    for (begin, their_begin), (end, their_end) in pairwise(meetings):
        detour = Detour(begin, positions[begin], played[begin:end], other[their_begin:their_end])
        if detour.cost > 0:
            yield detour
