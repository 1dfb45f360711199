"""A layout says where each pile lies. It follows from the rules alone, and never changes."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple

from engine.cards import SUIT_SIZE
from engine.moves import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Area, Pile
from engine.variant import ToColumns, Variant
from render.cards import Size

WIDTH = 800
MARGIN = 10
LABEL_HEIGHT = 40
SIGN_HEIGHT = 28
"""This much stays clear below every pile, for a mark's sign."""
_TALON_HEIGHT, _TALL_TALON_HEIGHT = 88, 108
READABLE = 24
"""A covered card must show this much to be read on a phone."""
_ROOMY = 25
_LARGE = Size(112, 152)


class Spot(NamedTuple):
    x: int
    y: int
    size: Size


class Spacing(NamedTuple):
    """This says how much shows of a column's face-down cards, and of its covered face-up ones."""

    face_down: int
    face_up: int


@dataclass(frozen=True)
class Layout:
    height: int
    spots: dict[Pile, Spot]
    fan_step: int
    foot: int = 0
    """No column may enter this height at the bottom."""

    @property
    def floor(self) -> int:
        """The longest column ends here."""
        return self.height - self.foot - SIGN_HEIGHT

    def spacing(self, face_down: int, face_up: int, gap: int = 0) -> Spacing:
        _, top, size = self.spots[COLUMNS[0]]
        return _spacing(size, self.floor - top - gap, face_down, max(face_up - 1, 0))


@lru_cache(maxsize=2048)
def _spacing(size: Size, room: int, face_down: int, covered: int) -> Spacing:
    """Backs give way first, then the indices a little, then the last card's body."""
    tighter = (strip for strip in (42, 36, 33, 30) if strip < size.strip - 2)
    for back, strip in (*product((14, 9, 6), [size.strip]), *product([6], tighter)):
        if face_down * back + covered * strip + size.height <= room:
            return Spacing(back, strip)
    fit = (room - face_down * 5 - size.strip) // max(covered, 1)
    # Above the tightest few, sizes go in threes, so that few sets of sprites are needed.
    return Spacing(5, min(36, fit if fit < READABLE else fit - (fit - READABLE) % 3))


def _row(places: int, top: int, aspect: float) -> list[Spot]:
    gap, margin = (8, MARGIN) if places <= 8 else (3, 6)
    pitch = (WIDTH - 2 * margin + gap) / places
    width = min(int(pitch - gap), 106)
    size = Size(width, round(width * aspect))
    inset = margin + (pitch - gap - width) / 2
    return [Spot(round(inset + place * pitch), top, size) for place in range(places)]


def _part(row: list[Spot], at: int) -> list[Spot]:
    """Narrow a full row's cards, to open a gap before its foundations."""
    return [
        Spot(x - 2 * n + 2 * len(row) * (n >= at), y, size._replace(width=size.width - 2))
        for n, (x, y, size) in enumerate(row)
    ]


def _top_spots(rules: Variant) -> dict[Pile, Spot]:
    """Put the stock, waste and cells on the left, and the foundations on the right."""
    left: list[Pile | None] = [STOCK] if rules.stock else []
    left += [WASTE, *[None] * (rules.draw > 1)] if rules.draw else []
    left += CELLS[: rules.cells]
    right = rules.piles_in(Area.FOUNDATION)
    columns, needed = len(rules.piles_in(Area.COLUMN)), len(left) + len(right)
    if left == [STOCK, WASTE] and len(right) == 8 > columns:
        return _two_tiers()
    places = max(min(columns, 10), needed)
    piles = [*left, *[None] * (places - needed), *right]
    # A whole run goes home in one move and never comes back, so those piles can be small.
    aspect = 0.68 if rules.marking(right[0]).rank is None else 1
    row = _row(places, MARGIN + LABEL_HEIGHT * bool(rules.cells) * 4 // 5, aspect)
    if places == needed > 8:
        row = _part(row, len(left))
    return {pile: spot for pile, spot in zip(piles, row, strict=True) if pile}


def _two_tiers() -> dict[Pile, Spot]:
    """Over few columns, one row of ten piles would make the cards in play the smallest."""
    tiers = [_row(7, top, 0.82)[3:] for top in (MARGIN, MARGIN + 85 + SIGN_HEIGHT)]
    large = Size(146, 198)
    return {
        STOCK: Spot(MARGIN, MARGIN, large),
        WASTE: Spot(2 * MARGIN + large.width, MARGIN, large),
        **dict(zip(FOUNDATIONS, chain(*tiers), strict=True)),
    }


@cache
def layout_for(rules: Variant) -> Layout:
    return _spread_layout(rules) if rules.places else _column_layout(rules)


def _spread_layout(rules: Variant) -> Layout:
    across = max(place.x for place in rules.places) // 2 + 1
    row = _row(across, 0, 1.28 if across <= 8 else 1.7)
    size, pitch = row[0].size, (row[-1].x - row[0].x) / max(across - 1, 1)
    spots = {
        pile: Spot(round(row[0].x + x * pitch / 2), MARGIN + down * (size.height // 2), size)
        for pile, (down, x) in zip(COLUMNS, rules.places, strict=False)
    }
    top = max(y for _, y, _ in spots.values()) + size.height + SIGN_HEIGHT
    # The other piles take the top corners if the spread leaves them free, and a row below if not.
    in_corners = all(place.x >= 5 for place in rules.places if place.row < 2)
    size, y = (size, MARGIN) if in_corners else (_LARGE, top + MARGIN)
    others = [pile for pile in rules.piles if pile not in spots]
    step = size.width + MARGIN
    for number, pile in enumerate(others):
        x = (WIDTH + MARGIN - len(others) * step) // 2 + number * step
        if in_corners:
            x = MARGIN + number * step if number < 2 else WIDTH - (len(others) - number) * step
        spots[pile] = Spot(x, y, size)
    floor = max(top, y + size.height + SIGN_HEIGHT)
    return Layout(floor + floor % 2 + _TALL_TALON_HEIGHT, spots, 0, _TALL_TALON_HEIGHT)


def _column_layout(rules: Variant) -> Layout:
    spots, columns = _top_spots(rules), len(rules.piles_in(Area.COLUMN))
    top = max(y + size.height for _, y, size in spots.values()) + SIGN_HEIGHT + LABEL_HEIGHT - 6
    row = _row(columns, top, 1.3 if columns <= 8 else 1.7)
    spots.update(zip(COLUMNS, row, strict=False))

    # The longest column's indices must read on a phone.
    face_up = 1 if rules.deals_face_down else max(map(len, rules.any_opening.columns))
    if isinstance(rules.stock, ToColumns):
        room, foot = 24 * READABLE + 54, 0
    elif rules.draw and not rules.redeals:
        room, foot = (face_up + SUIT_SIZE - 1) * _ROOMY + 50, _TALL_TALON_HEIGHT
    else:
        room, foot = (face_up + SUIT_SIZE - 1) * READABLE + 50, _TALON_HEIGHT * bool(rules.draw)
    height = max(640, top + room + SIGN_HEIGHT + foot)
    return Layout(height, spots, (row[1].x - row[0].x) // 2 - 2, foot)
