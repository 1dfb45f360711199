"""Where each pile lies in the picture. It follows from the rules alone, and never changes."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from engine.cards import SUIT_SIZE
from engine.moves import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Pile
from engine.rules import Rules, ToColumns
from render.cards import Size

WIDTH = 800
MARGIN = 10
LABEL_HEIGHT = 40
SIGN_HEIGHT = 28
"""Kept clear below every pile, for a mark's sign."""
TALON_HEIGHT = 88
READABLE = 24
"""The least of a covered card that can be read on a phone."""


class Spot(NamedTuple):
    x: int
    y: int
    size: Size


class Spacing(NamedTuple):
    """How much shows of each face-down card in a column, and of each covered face-up one."""

    face_down: int
    face_up: int


@dataclass(frozen=True)
class Layout:
    height: int
    spots: dict[Pile, Spot]
    fan_step: int
    foot: int = 0
    """The height at the bottom that no column may enter."""

    @property
    def floor(self) -> int:
        """Where the longest column ends."""
        return self.height - self.foot - SIGN_HEIGHT

    def spacing(self, face_down: int, face_up: int) -> Spacing:
        _, top, size = self.spots[COLUMNS[0]]
        return _spacing(size, self.floor - top, face_down, max(face_up - 1, 0))


@lru_cache(maxsize=2048)
def _spacing(size: Size, room: int, face_down: int, covered: int) -> Spacing:
    """Backs give way first, then the indices a little, then the last card's body."""
    for back, strip in (*product((14, 9, 6), [size.strip]), *product([6], (36, 33, 30))):
        if face_down * back + covered * strip + size.height <= room:
            return Spacing(back, strip)
    fit = (room - face_down * 5 - size.strip) // max(covered, 1)
    # Above the tightest few, sizes go in threes, so that few sets of sprites are needed.
    return Spacing(5, min(36, fit if fit < READABLE else fit - (fit - READABLE) % 3))


def _row(places: int, top: int, aspect: float) -> list[Spot]:
    gap = 8 if places <= 8 else 4
    pitch = (WIDTH - 2 * MARGIN + gap) / places
    width = min(int(pitch - gap), 106)
    size = Size(width, round(width * aspect))
    inset = MARGIN + (pitch - gap - width) / 2
    return [Spot(round(inset + place * pitch), top, size) for place in range(places)]


def _part(row: list[Spot], at: int) -> list[Spot]:
    """Narrow a full row's cards, to open a gap before its foundations."""
    return [
        Spot(x - 2 * n + 2 * len(row) * (n >= at), y, size._replace(width=size.width - 2))
        for n, (x, y, size) in enumerate(row)
    ]


@cache
def layout_for(rules: Rules) -> Layout:
    left: list[Pile | None] = [STOCK] if rules.stock else []
    left += [WASTE, *[None] * (rules.draw > 1)] if rules.draw else []
    left += CELLS[: rules.cells]
    right = FOUNDATIONS[: len(rules.foundation_suits)]
    columns = len(rules.tableau.deal)
    deals_rows = isinstance(rules.stock, ToColumns)

    places = max(columns, len(left) + len(right))
    top_piles = [*left, *[None] * (places - len(left) - len(right)), *right]
    top_row = _row(
        places, MARGIN + LABEL_HEIGHT * bool(rules.cells) * 4 // 5, 1.1 if deals_rows else 1.3
    )
    if len(top_piles) == len(left) + len(right) > 8:
        top_row = _part(top_row, len(left))
    top = top_row[0].y + top_row[0].size.height + SIGN_HEIGHT + LABEL_HEIGHT - 6
    spots = {pile: spot for pile, spot in zip(top_piles, top_row, strict=True) if pile}
    spots.update(zip(COLUMNS, _row(columns, top, 1.3 if columns <= 8 else 1.4), strict=False))

    # Tall enough for the longest column's indices to read on a phone.
    face_up = 1 if rules.tableau.face_down else max(rules.tableau.deal)
    longest = 30 if deals_rows else face_up + SUIT_SIZE - 1
    foot = TALON_HEIGHT if rules.draw else 0
    height = max(640, top + longest * READABLE + 50 + SIGN_HEIGHT + foot)
    return Layout(height, spots, (top_row[1].x - top_row[0].x) // 2 - 2, foot)
