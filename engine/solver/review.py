"""A review finds the last position of a game that could still be won."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.deals import Deal
from engine.moves import Line
from engine.play import positions_along
from engine.position import Position
from engine.search.known_line import KnownLine, known_line
from engine.search.stepwise import Budget, Verdict
from engine.solver.solve import solve
from engine.variant import Variant


@dataclass(frozen=True)
class Review:
    final: Verdict
    """This is the verdict on the game's last position."""
    alive_until: int | None = None
    """A win is known after so many moves. It is None if not even the deal is known winnable."""
    rescue: Line = ()
    """This line wins from there."""
    after: Verdict = Verdict.UNKNOWN
    """This judges the first position with no known win: the deal, if `alive_until` is None."""

    @property
    def is_settled(self) -> bool:
        """Tell whether it is proven just where the game was lost."""
        return self.after is Verdict.UNWINNABLE


def last_on_line(rules: Variant, deal: Deal, positions: Sequence[Position]) -> tuple[int, Line]:
    """Find the last of some positions that the deal's solution serves, and the moves from there.

    The index is -1 if it serves none.
    """
    if not deal.solution:
        return -1, ()
    return known_line(rules, deal.start(rules), deal.solution).last_of(positions)


def review(rules: Variant, deal: Deal, played: Line, budgets: Callable[[], Budget]) -> Review:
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
