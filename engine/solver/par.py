"""Par is the length of a win that nobody beats by simply taking the bot's advice."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeAlias

from engine.families import advise
from engine.forced import forced_line
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.search.known_line import KnownLine
from engine.search.solver import Solver
from engine.search.stepwise import Budget
from engine.variant import Variant

_Adviser: TypeAlias = Callable[[Position], Line | None]
"""An adviser gives the moves to play next, if it has any."""


def par_line(solver: Solver, start: Position, line: Line, budget: Budget) -> Line:
    """Return the shortest of a winning line and the games won by following Hint or the coach.

    The coach follows the line that is returned, and Autoplay or Finish for me may cut that
    short, so the coach is followed again until it gains nothing.
    """
    hint = cache(partial(_hinted, solver.rules))
    line = min([line, *_wins(solver, start, hint, line, budget)], key=solver.length)
    while True:
        coach = partial(_coached, KnownLine(solver.rules, start, line))
        if not (shorter := list(_wins(solver, start, coach, line, lambda: True))):
            return line
        line = min(shorter, key=solver.length)


def _hinted(rules: Variant, position: Position) -> Line | None:
    advice = advise(rules, seen_by_player(position))
    return advice.line if advice else None


def _coached(known: KnownLine, position: Position) -> Line | None:
    return (known.rest_from(position) or ())[:1]


def _wins(
    solver: Solver, start: Position, adviser: _Adviser, best: Line, budget: Budget
) -> Iterator[Line]:
    """Yield wins that beat `best`, with Autoplay on or off, and Finish for me at any point."""
    rules, limit = solver.rules, solver.length(best)
    for autoplays in (True, False):
        position = start
        played: Line = ()
        while solver.length(played) + solver.fewest_left(position) < limit and budget():
            rest = () if position.won else rules.finishing_line(position)
            if rest is not None and solver.length(played + rest) < limit:
                yield played + rest
            if not (moves := adviser(position)):
                break
            if autoplays:
                moves += forced_line(rules, apply_line(rules, position, moves))
            position, played = apply_line(rules, position, moves), played + moves
