"""The reviews of wins and of losses share these ways to word and picture a finished game."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.model.game import Game
from engine.deals import Deal
from engine.legal import legal_moves
from engine.message import _, plural
from engine.moves import DRAW, WASTE, Line, Move
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.variant import Variant
from engine.words import describe_move
from render.marks import Mark, MarkKind, proposed, proposed_line
from render.table import Frame

STEPS_SHOWN = 5


class Report(NamedTuple):
    text: str
    frame: Frame
    play_from: int | None = None
    """The pictured position came after so many moves. It is None unless a replay is of use."""


class PastGame(NamedTuple):
    game: Game
    deal: Deal
    presses: list[Line]
    numbers: list[int]
    """The table's count was this after each move."""
    four_colour: bool

    @property
    def played(self) -> Line:
        return sum(self.presses, ())

    @property
    def start(self) -> Position:
        return self.deal.start(self.game.rules)

    def position_after(self, moves: int) -> Position:
        return apply_line(self.game.rules, self.start, self.played[:moves])

    def number(self, index: int) -> int:
        """A draw that is free goes by the number of the play that it leads to."""
        return self.numbers[index] + 1 - self.game.cost_of(self.played[index : index + 1])

    def name(self, index: int) -> str:
        """Name a move at the start of a sentence, such as `Move 12, **7♥ home**`."""
        move = describe_move(self.game.rules, self.position_after(index), self.played[index])
        if self.game.unit == "play":
            return _("Play {number}, **{move}**", number=self.number(index), move=move)
        return _("Move {number}, **{move}**", number=self.number(index), move=move)

    def frame(self, after: int, better: Line = (), wrong: Move | None = None) -> Frame:
        """Picture the table after so many moves, with a better way and a wrong one marked."""
        rules, position = self.game.rules, self.position_after(after)
        marks = _marks(rules, position, better, wrong)
        return Frame(rules, seen_by_player(position), marks, four_colour=self.four_colour)

    def steps(self, after: int, line: Line, most: int | None = STEPS_SHOWN) -> list[str]:
        return list(islice(_steps(self.game.rules, self.position_after(after), line), most))


def numbered(steps: list[str]) -> Iterator[str]:
    return (f"{number}. " + step for number, step in enumerate(steps, 1))


def _steps(rules: Variant, position: Position, line: Line) -> Iterator[str]:
    """Put a line into words. Presses of Draw are counted up, and told with the next card move."""
    draws = 0
    for move in line:
        if move == DRAW and rules.draw:
            is_folded = draws and rules.folds_draws and legal_moves(rules, position) == [DRAW]
            draws += not is_folded
        else:
            play = describe_move(rules, position, move)
            drawing = plural(
                "Draw once, then {move}", "Draw {n} times, then {move}", draws, move=play
            )
            yield drawing if draws else play
            draws = 0
        position = rules.advance(position, move)
    if draws:
        yield plural("Draw once", "Draw {n} times", draws)


def _marks(
    rules: Variant, position: Position, better: Line, wrong: Move | None
) -> tuple[Mark, ...]:
    """The wrong move gets no cross if it shares a pile with the better one."""
    marks = proposed(better[0]) if better else ()
    if next((move.source for move in better if move != DRAW), None) == WASTE:
        marks = proposed_line(rules, seen_by_player(position), better)
    if wrong is None or any(mark.pile == wrong.source for mark in marks):
        return marks
    return (*marks, Mark(MarkKind.REFUSED, wrong.source, wrong.size))
