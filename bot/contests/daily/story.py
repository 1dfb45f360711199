"""How a game went, in a few beats that name no card."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise

from engine.moves import DRAW, Line
from engine.play import apply
from engine.position import Position
from engine.variant import Variant

BEATS = 10


class Beat(Enum):
    """What a move did, or what a stretch of moves mostly did."""

    STALL = auto()
    """Turned the stock, or was undone."""
    BUILD = auto()
    HOME = auto()
    RUN_HOME = auto()


def story_of(
    rules: Variant, start: Position, clicks: Iterable[tuple[Line, int | None]], length: int
) -> list[Beat]:
    """Of the first `length` moves. Each click comes with the table's count of moves after it."""
    moves: list[Beat] = []
    position = start
    for line, count in clicks:
        moves += [Beat.STALL] * ((count or 0) - len(line) - len(moves))
        for move in line:
            before, position = position, apply(rules, position, move)
            if position.cards_home > before.cards_home:
                is_suit = position.cards_home > before.cards_home + 2  # Not just a pair.
                moves.append(Beat.RUN_HOME if is_suit else Beat.HOME)
            else:
                moves.append(Beat.STALL if move == DRAW else Beat.BUILD)
    del moves[length:]
    cuts = sorted({len(moves) * beat // BEATS for beat in range(BEATS + 1)})
    return [_beat_of(moves[first:end]) for first, end in pairwise(cuts)]


def _beat_of(moves: Sequence[Beat]) -> Beat:
    home, stalled = moves.count(Beat.HOME), moves.count(Beat.STALL)
    if Beat.RUN_HOME in moves or (home > 2 and home >= len(moves) * 2 / 3):
        return Beat.RUN_HOME
    if home >= len(moves) / 5:
        return Beat.HOME
    return Beat.STALL if stalled > len(moves) / 2 else Beat.BUILD
