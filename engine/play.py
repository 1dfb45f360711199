"""Moves are made and counted. Each takes one position, and gives the next."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import accumulate

from engine.moves import DRAW, Line, Move
from engine.position import Position
from engine.variant import Variant


class IllegalMove(ValueError):
    """The message tells the player why."""


def apply(rules: Variant, position: Position, move: Move) -> Position:
    """Return the position after a move, with the cards that turn or leave by themselves."""
    if reason := rules.why_illegal(position, move):
        raise IllegalMove(reason)
    return rules.advance(position, move)


def apply_line(rules: Variant, position: Position, line: Iterable[Move]) -> Position:
    return reduce(partial(apply, rules), line, position)


def positions_along(rules: Variant, position: Position, line: Iterable[Move]) -> Iterator[Position]:
    """Yield the given position, then the one after each move."""
    return accumulate(line, partial(apply, rules), initial=position)


def outcomes(
    rules: Variant, position: Position, moves: Iterable[Move]
) -> Iterator[tuple[Move, Position]]:
    """Pair each of some legal moves with the position that it leads to."""
    return ((move, rules.advance(position, move)) for move in moves)


def plays_are_moves(rules: Variant) -> bool:
    return not rules.redeals


def count_plays(rules: Variant, line: Line) -> int:
    """A *play* is any move except a turn of a stock that goes round without limit."""
    return len(line) if plays_are_moves(rules) else len(line) - line.count(DRAW)
