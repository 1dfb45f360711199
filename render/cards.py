"""A pen draws the parts of a card, and sprites hold them as chat's tables show them."""

from functools import cache, lru_cache
from math import cos, inf, radians, sin
from typing import NamedTuple

from engine.cards import JACK, RANK_LABELS, Card, Suit, rank_of, suit_of
from engine.variant import Marking
from render import palette
from render.figures import draw_court, draw_suit
from render.palette import Colour
from render.sketch import Point, Sketch, Sprite, text_width
from render.svg import Pen

RADIUS = 8
SHADOW = 3
TALL_ASPECT = 1.65
"""Cards that many columns make narrow are tall instead, and so is their index."""
_RED_CHALK = palette.blend(palette.PAPER, palette.RED, 2 / 3)
"""In one colour, a small heart on an empty place is easily taken for a spade."""
_RIM = palette.blend(palette.FELT, palette.CHALK, 0.5)


class Size(NamedTuple):
    width: int
    height: int

    @property
    def strip(self) -> int:
        """Say how much of a covered card must show to hold the largest index."""
        if self.height >= self.width * TALL_ASPECT:
            return round(self.width * 0.63)
        return min(44, max(36, round(self.width * 0.43)))


class Face(NamedTuple):
    """A card is printed so. Two suits are the same in both decks, and so share their sprites."""

    rank: int
    suit: int
    colour: Colour


@cache
def face_of(card: Card, four_colour: bool = False) -> Face:
    return Face(rank_of(card), suit_of(card), palette.suit_colour(suit_of(card), four_colour))


def draw_paper(pen: Pen, size: Size, paper: Colour = palette.PAPER) -> None:
    pen.box((0, 0, *size), RADIUS, paper, palette.EDGE)


def draw_index(pen: Pen, face: Face, width: int, strip: int) -> None:
    """Draw the rank and suit side by side, as large as the strip allows."""
    height = round(strip * 0.94 - 3) if strip < 32 else round(strip * 0.76)
    margin, middle = width * 0.055, strip / 2 + 1
    pip = min(height + 1, width * 0.42)
    text, colour = RANK_LABELS[face.rank], face.colour
    room = text_width(text, height, width - pip - 2 * margin - 1)
    pen.text((margin + room / 2, middle), text.replace("Q", "O"), height, colour, room)
    if text == "Q":  # The font's own tail would hang below a tight strip.
        tail = ((0.5, 0.12), (1.04, 0.52))
        pen.line(((margin + room * x, middle + height * y) for x, y in tail), colour, height / 6)
    draw_suit(pen, face.suit, (width - margin - pip / 2, middle), pip, colour)


def draw_side_index(pen: Pen, face: Face, size: Size, shown: int) -> None:
    """Draw the suit under the rank, for a card of which only the left side shows."""
    height, middle, room = round(size.strip * 0.76), shown / 2 + 1, shown - 8
    pen.text((middle, size.strip / 2 + 1), RANK_LABELS[face.rank], height, face.colour, room)
    below = middle, size.strip + height * 0.62
    draw_suit(pen, face.suit, below, min(height + 2, room), face.colour)


def draw_body(pen: Pen, face: Face, size: Size) -> None:
    """Draw the portrait or large suit sign below the index."""
    body, middle = size.height - size.strip, size.width / 2
    if body < 24:  # Nobody could make it out.
        return
    if face.rank >= JACK:
        span: float = min(body - 4, size.width - 12)
        draw_court(pen, face.rank, (middle, size.height - 3 - span / 2), span, face.colour)
    else:
        span = min(body * 0.76, size.width * 0.66)
        draw_suit(pen, face.suit, (middle, size.strip + body * 0.48), span, face.colour)


def draw_back(pen: Pen, size: Size) -> None:
    width, height = size
    pen.box((2.5, 2.5, width - 2.5, height - 2.5), RADIUS - 2, palette.NAVY)
    pitch = 12
    across, down = (width - 12) // pitch, (height - 12) // pitch
    for row in range(down):
        for step in range(across):
            x = width // 2 + (step - (across - 1) / 2) * pitch
            y = height // 2 + (row - (down - 1) / 2) * pitch
            colour = palette.SKY if (row + step) % 2 == 0 else palette.BLUE
            pen.polygon(((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y)), colour)


def draw_place(pen: Pen, size: Size, marking: Marking, redeals: bool = False) -> None:
    """Draw an empty place, marked with what it takes or with the arrow that turns a stock over."""
    (width, height), (rank, suit) = size, marking
    pen.box((1, 1, width - 1, height - 1), RADIUS, palette.FELT_DARK, _RIM, 2)
    tint = _RED_CHALK if suit in (Suit.HEARTS, Suit.DIAMONDS) else palette.CHALK
    if rank is not None and suit is not None and width > height:
        pen.text((width * 0.3, height / 2), RANK_LABELS[rank], height * 0.45, palette.CHALK)
        draw_suit(pen, suit, (width * 0.66, height / 2), height * 0.48, tint)
        return
    both = None not in marking
    mark = round(min(width * 0.46, height * (0.3 if both else 0.5)))
    if rank is not None:
        at = width / 2, height * (0.29 if both else 0.5)
        pen.text(at, RANK_LABELS[rank], mark, palette.CHALK)
    if suit is not None:
        draw_suit(pen, suit, (width / 2, height * (0.7 if both else 0.5)), mark * 1.15, tint)
    if redeals:
        _draw_arrow(pen, size)


def _draw_arrow(pen: Pen, size: Size) -> None:
    radius = size.width * 0.27

    def at(degrees: float, scale: float = 1) -> Point:
        angle, reach = radians(degrees), radius * scale
        return size.width / 2 + reach * cos(angle), size.height / 2 + reach * sin(angle)

    pen.line(map(at, range(10, 290, 5)), palette.CHALK, radius * 0.3)
    pen.polygon((at(280, 0.5), at(280, 1.5), at(325, 1.08)), palette.CHALK)


def _blank(size: Size, shown: float = inf, paper: Colour = palette.PAPER) -> Sketch:
    """Start a card and its shadow, down to where the next card's corners cover it."""
    sketch = Sketch(size.width, min(shown + RADIUS, size.height + SHADOW))
    sketch.box((0, SHADOW, size.width, size.height + SHADOW), RADIUS, palette.SHADE)
    draw_paper(sketch, size, paper)
    return sketch


@lru_cache(maxsize=520)
def whole(face: Face, size: Size) -> Sprite:
    sketch = _blank(size)
    draw_index(sketch, face, size.width, size.strip)
    draw_body(sketch, face, size)
    return sketch.sprite()


@lru_cache(maxsize=104)
def shaded(face: Face, size: Size) -> Sprite:
    """Draw a card that others overlap, with only its index, on darker paper."""
    sketch = _blank(size, paper=palette.DIMMED)
    sketch.box((0, 0, *size), RADIUS, None, palette.SHADE, 2)
    draw_index(sketch, face, size.width, size.strip)
    return sketch.sprite()


@lru_cache(maxsize=1100)
def covered(face: Face, size: Size, strip: int, gap: int = 0) -> Sprite:
    """Draw a card's index and `gap` of bare paper, down to where the next card covers it."""
    sketch = _blank(size, strip + gap)
    draw_index(sketch, face, size.width, strip)
    return sketch.sprite()


def stub(face: Face, size: Size) -> Sprite:
    """Draw only a card's index, to end a column that has no room for the rest."""
    return covered(face, Size(size.width, size.strip), size.strip)


@lru_cache(maxsize=208)
def fanned(face: Face, size: Size, shown: int) -> Sprite:
    sketch = _blank(size)
    draw_side_index(sketch, face, size, shown)
    return sketch.sprite()


@lru_cache(maxsize=640)
def miniature(face: Face, size: Size, paper: Colour) -> Sprite:
    """Draw a card for the row at the table's foot, with its rank over its suit."""
    sketch = Sketch(*size)
    sketch.box((0, 0, *size), 0, palette.SHADE)  # The row's colour shows at the corners.
    sketch.box((0, 0, *size), 5, paper)
    middle, room, height = size.width / 2, size.width - 4, round(size.height * 0.39)
    sketch.text((middle, size.height * 0.27), RANK_LABELS[face.rank], height, face.colour, room)
    draw_suit(sketch, face.suit, (middle, size.height * 0.75), height, face.colour)
    return sketch.sprite()


@cache
def back(size: Size, shown: float = inf) -> Sprite:
    sketch = _blank(size, shown)
    draw_back(sketch, size)
    return sketch.sprite()


@cache
def place(size: Size, marking: Marking, redeals: bool = False) -> Sprite:
    sketch = Sketch(*size)
    draw_place(sketch, size, marking, redeals)
    return sketch.sprite()
