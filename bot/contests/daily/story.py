"""A story tells how a game went, in a few beats that name no card."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise

from bot.model.counting import Result
from engine.moves import DRAW, Line
from engine.play import apply
from engine.position import Position

BEATS = 10


class Beat(Enum):
    """A beat is what a move did, or what a stretch of moves mostly did."""

    STALL = auto()
    """It was undone, or was a turn of the stock that counts."""
    BUILD = auto()
    HOME = auto()
    RUN_HOME = auto()


def story_of(
    result: Result, start: Position, clicks: Iterable[tuple[Line, int | None]]
) -> list[Beat]:
    """Each click comes with the table's count after it. What that count ignores is left out."""
    moves: list[Beat] = []
    position = start
    for line, count in clicks:
        moves += [Beat.STALL] * ((count or 0) - result.cost_of(line) - len(moves))
        for move in line:
            before, position = position, apply(result.rules, position, move)
            if position.cards_home > before.cards_home:
                is_suit = position.cards_home > before.cards_home + 2  # A pair is two cards.
                moves.append(Beat.RUN_HOME if is_suit else Beat.HOME)
            elif result.cost_of((move,)):
                moves.append(Beat.STALL if move == DRAW else Beat.BUILD)
    del moves[result.spent_at_peak :]
    cuts = sorted({len(moves) * beat // BEATS for beat in range(BEATS + 1)})
    return [_beat_of(moves[first:end]) for first, end in pairwise(cuts)]


def _beat_of(moves: Sequence[Beat]) -> Beat:
    home, stalled = moves.count(Beat.HOME), moves.count(Beat.STALL)
    if Beat.RUN_HOME in moves or (home > 2 and home >= len(moves) * 2 / 3):
        return Beat.RUN_HOME
    if home >= len(moves) / 5:
        return Beat.HOME
    return Beat.STALL if stalled > len(moves) / 2 else Beat.BUILD
