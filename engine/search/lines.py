"""A known win can serve a position on it with no search, and a shortcut can cut it short."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import Card
from engine.moves import CELLS, COLUMNS, DRAW, Line, Move, Pile
from engine.piles import cards_in
from engine.play import positions_along
from engine.position import Position
from engine.variant import Variant


class KnownLine:
    def __init__(self, rules: Variant, start: Position, line: Line) -> None:
        self._rules, self._line = rules, line
        self._positions = list(positions_along(rules, start, line))
        self._reached_at = {position.layout: n for n, position in enumerate(self._positions)}

    def rest_from(self, position: Position) -> Line | None:
        """Return a winning line from a position, or None if this line does not lead to one."""
        done = self._reached_at.get(position.layout)
        return self._adapted_to(position) if done is None else self._line[done:]

    def last_of(self, positions: Sequence[Position]) -> tuple[int, Line]:
        """Return the index of the last position that this line wins, or -1, and its moves."""
        for index in reversed(range(len(positions))):
            if (rest := self.rest_from(positions[index])) is not None:
                return index, rest
        return -1, ()

    def _adapted_to(self, position: Position) -> Line | None:
        """A family overrides this if its lines also serve positions that they do not reach."""
        return None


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
