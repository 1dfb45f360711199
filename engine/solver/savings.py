"""A won game is set beside the shortest win that a few seconds can find."""

from collections.abc import Callable
from typing import NamedTuple

from engine.deals import Deal
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position
from engine.search.lines import Shortcut, line_through
from engine.search.solver import Solver
from engine.search.stepwise import Budget


class Savings(NamedTuple):
    best: Line
    """This is the shortest win in hand, which may be the player's own."""
    shortcut: Shortcut | None
    """This stretch is the most worth replaying. There is one whenever `best` is shorter."""


def savings(
    solver: Solver, deal: Deal, par: int | None, played: Line, budgets: Callable[[], Budget]
) -> Savings:
    """Each search takes a fresh budget from `budgets`. Par is in the solver's unit."""
    rules, length = solver.rules, solver.length
    start = deal.start(rules)
    shortcut = solver.shortcut(start, played, budgets())
    own = line_through(rules, shortcut, played) if shortcut else played
    best = min(own, deal.solution or own, key=length)
    if par is None or par < length(best):  # The line that set par is not the one that was kept.
        best = solver.shortened(start, best, budgets())
    if shortcut is None and length(best) < length(played):
        shortcut = _quicker_ending(solver, start, played, best, budgets)
        best = min(best, played[: shortcut.after] + shortcut.better, key=length)
    return Savings(best, shortcut)


def _quicker_ending(
    solver: Solver, start: Position, played: Line, best: Line, budgets: Callable[[], Budget]
) -> Shortcut:
    """Find a late point from which the game was longer than need be, or else use `best`."""
    for after in (len(played) * quarters // 4 for quarters in (3, 2, 1)):
        position, rest = apply_line(solver.rules, start, played[:after]), played[after:]
        if (better := solver.shortened(position, rest, budgets())) != rest:
            best = played[:after] + better
            break
    parted = next(n for n, move in enumerate(best) if move != played[n])
    position = apply_line(solver.rules, start, played[:parted])
    return Shortcut(parted, position, played[parted:], best[parted:])
