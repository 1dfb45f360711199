"""Par: the length of a win that nobody beats by simply taking the bot's advice."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeAlias

from engine.assists import autoplay
from engine.families import advise, solver_for
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.search.lines import KnownLine
from engine.search.stepwise import Budget
from engine.variant import Variant

_Adviser: TypeAlias = Callable[[Position], Line | None]
"""The moves that it advises next, if any."""


def par_line(rules: Variant, start: Position, line: Line, budget: Budget) -> Line:
    """The shortest of a winning line and the games won by following Hint or the coach.

    The coach follows the line that is returned, and autoplay or Finish for me may cut that
    short, so the coach is followed again until it gains nothing.
    """
    hint = cache(partial(_hinted, rules))
    line = min([line, *_wins(rules, start, hint, len(line), budget)], key=len)
    while True:
        coach = partial(_coached, solver_for(rules).known_line(start, line))
        if not (shorter := list(_wins(rules, start, coach, len(line), lambda: True))):
            return line
        line = min(shorter, key=len)


def _hinted(rules: Variant, position: Position) -> Line | None:
    advice = advise(rules, seen_by_player(position))
    return advice.line if advice else None


def _coached(known: KnownLine, position: Position) -> Line | None:
    return (known.rest_from(position) or ())[:1]


def _wins(
    rules: Variant, start: Position, adviser: _Adviser, limit: int, budget: Budget
) -> Iterator[Line]:
    """Wins in under `limit` moves, with autoplay on or off, and Finish for me at any point."""
    for autoplays in (True, False):
        position = start
        played: Line = ()
        while len(played) + solver_for(rules).fewest_left(position) < limit and budget():
            rest = () if position.won else rules.finishing_line(position)
            if rest is not None and len(played + rest) < limit:
                yield played + rest
            if not (moves := adviser(position)):
                break
            if autoplays:
                moves += autoplay(rules, apply_line(rules, position, moves))
            position, played = apply_line(rules, position, moves), played + moves
