"""A shortcut is a stretch of a won game that fewer moves would have covered."""

from collections import Counter
from typing import NamedTuple

from engine.cards import Card
from engine.moves import CELLS, COLUMNS, DRAW, Line, Move, Pile
from engine.piles import cards_in
from engine.play import positions_along
from engine.position import Position
from engine.variant import Variant


class Shortcut(NamedTuple):
    after: int
    """So many moves came before the stretch."""
    position: Position
    played: Line
    better: Line
    """This leads where `played` did, perhaps by other places. It is empty if that was a circle."""

    @property
    def saving(self) -> int:
        return len(self.played) - len(self.better)


def line_through(rules: Variant, shortcut: Shortcut, played: Line) -> Line:
    """Return the whole game as it would have gone with the shortcut."""
    *_, was = positions_along(rules, shortcut.position, shortcut.played)
    *_, now = positions_along(rules, shortcut.position, shortcut.better)
    places: dict[Pile, Pile] = {}
    for piles in (COLUMNS[: len(was.columns)], CELLS[: len(was.cells)]):
        old = sorted(piles, key=lambda pile: cards_in(rules, was, pile))
        new = sorted(piles, key=lambda pile: cards_in(rules, now, pile))
        places.update(zip(old, new, strict=True))
    rest = (
        Move(places.get(source, source), places.get(target, target), size)
        for source, target, size in played[shortcut.after + len(shortcut.played) :]
    )
    return (*played[: shortcut.after], *shortcut.better, *rest)


def cards_moved(rules: Variant, start: Position, line: Line) -> Counter[Card]:
    """Count how often each card moves, alone, in a pair or at the head of a run."""
    steps = zip(positions_along(rules, start, line), line, strict=False)
    return Counter(
        cards_in(rules, position, pile)[-move.size]
        for position, move in steps
        if move != DRAW
        for pile in rules.lifts(move)
    )
