"""Where a game was lost: the last of its positions that can be shown winnable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.deals import Deal, opening
from engine.moves import Line
from engine.play import positions_along
from engine.position import Position
from engine.rules import Rules
from engine.solver.search import Answer, Budget, Verdict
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


def review(rules: Rules, deal: Deal, played: Line, budgets: Callable[[], Budget]) -> Review:
    """Bisect the game. Each search takes a fresh budget from `budgets`, the last position first."""
    positions = list(positions_along(rules, opening(rules, deal.deck), played))
    alive, rescue = last_on_line(rules, deal, positions)
    if alive == len(played):
        return Review(Verdict.WINNABLE, alive, rescue)

    def ask(moves: int) -> Answer:
        return solve(rules, positions[moves], budgets())

    final = ask(doubtful := len(played))
    if final.verdict is Verdict.WINNABLE:
        return Review(final.verdict, doubtful, final.moves)
    after = final.verdict
    while doubtful - alive > 1:
        middle = (alive + doubtful) // 2 if alive >= 0 else 0
        answer = ask(middle)
        if answer.verdict is Verdict.WINNABLE:
            alive, rescue = middle, answer.moves
        else:
            doubtful, after = middle, answer.verdict
    # What follows a lost position is lost too.
    verdict = Verdict.UNWINNABLE if after is Verdict.UNWINNABLE else final.verdict
    return Review(verdict, alive if alive >= 0 else None, rescue, after)


def last_on_line(rules: Rules, deal: Deal, positions: Sequence[Position]) -> tuple[int, Line]:
    """The last of some positions that the deal's solution passes through, and its moves from there.

    The index is -1 if it passes through none.
    """
    if deal.solution:
        along = positions_along(rules, opening(rules, deal.deck), deal.solution)
        reached_at = {position.layout: n for n, position in enumerate(along)}
        for index in reversed(range(len(positions))):
            if (done := reached_at.get(positions[index].layout)) is not None:
                return index, deal.solution[done:]
    return -1, ()
