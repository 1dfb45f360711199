"""This module makes the sprites of cards: faces, slivers, backs and empty places."""

from functools import cache, lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from engine.cards import JACK, RANK_LABELS, Card, Suit, rank_of, suit_of
from render import palette
from render.courts import draw_court
from render.sketch import Pen, Sketch, text_width
from render.sprite import Sprite
from render.suits import draw_suit, suit_colour

RADIUS = 8
SHADOW = 3
TALL_ASPECT = 1.65
"""Cards that many columns make narrow are tall instead, and so is their index."""
_RED_CHALK = palette.blend(palette.PAPER, palette.RED, 2 / 3)
"""In one colour, a small heart on an empty place is easily taken for a spade."""


class Size(NamedTuple):
    width: int
    height: int

    @property
    def strip(self) -> int:
        """Say how much of a covered card must show to hold the largest index."""
        if self.height >= self.width * TALL_ASPECT:
            return round(self.width * 0.63)
        return min(44, max(36, round(self.width * 0.43)))


def _blank(size: Size, shown: int, paper: palette.Colour = palette.PAPER) -> Sketch:
    sketch = Sketch(size.width, min(shown, size.height + SHADOW))
    sketch.box((0, SHADOW, size.width, size.height + SHADOW), RADIUS, palette.SHADE)
    draw_paper(sketch, size, paper)
    return sketch


def draw_paper(sketch: Pen, size: Size, paper: palette.Colour = palette.PAPER) -> None:
    sketch.box((0, 0, *size), RADIUS, paper, palette.EDGE)


def draw_index(sketch: Pen, card: Card, width: int, strip: int, colour: palette.Colour) -> None:
    """Draw the rank and suit side by side, as large as the strip allows."""
    height = round(strip * 0.94 - 3) if strip < 32 else round(strip * 0.76)
    margin, middle = width * 0.055, strip / 2 + 1
    pip = min(height + 1, width * 0.42)
    text = RANK_LABELS[rank_of(card)]
    room = min(text_width(text, height), width - pip - 2 * margin - 1)
    sketch.text((margin + room / 2, middle), text.replace("Q", "O"), height, colour, room)
    if text == "Q":  # The font's own tail would hang below a tight strip.
        tail = ((0.5, 0.12), (1.04, 0.52))
        sketch.line(((margin + room * x, middle + height * y) for x, y in tail), colour, height / 6)
    draw_suit(sketch, suit_of(card), (width - margin - pip / 2, middle), pip, colour)


def face(card: Card, size: Size, four_colour: bool) -> Sprite:
    return _face(card, size, suit_colour(suit_of(card), four_colour))


@lru_cache(maxsize=520)  # The key is a colour, since the two decks share two suits.
def _face(card: Card, size: Size, colour: palette.Colour) -> Sprite:
    sketch = _blank(size, size.height + SHADOW)
    draw_index(sketch, card, size.width, size.strip, colour)
    draw_body(sketch, card, size, colour)
    return sketch.sprite()


def draw_body(sketch: Pen, card: Card, size: Size, colour: palette.Colour) -> None:
    """Draw the portrait or large suit sign below the index."""
    body = size.height - size.strip
    if body < 24:  # Nobody could make it out.
        return
    if rank_of(card) >= JACK:
        span: float = min(body - 4, size.width - 12)
        draw_court(
            sketch, rank_of(card), (size.width / 2, size.height - 3 - span / 2), span, colour
        )
    else:
        span = min(body * 0.76, size.width * 0.66)
        draw_suit(sketch, suit_of(card), (size.width / 2, size.strip + body * 0.48), span, colour)


@lru_cache(maxsize=104)
def shaded(card: Card, size: Size, four_colour: bool) -> Sprite:
    """Draw a card that others overlap, with only its index, on darker paper."""
    sketch = _blank(size, size.height + SHADOW, palette.DIMMED)
    sketch.box((0, 0, *size), RADIUS, None, palette.SHADE, 2)
    draw_index(sketch, card, size.width, size.strip, suit_colour(suit_of(card), four_colour))
    return sketch.sprite()


@lru_cache(maxsize=208)
def stub(card: Card, size: Size, four_colour: bool) -> Sprite:
    """Draw only a card's index, to end a column that has no room for the rest."""
    sketch = _blank(Size(size.width, size.strip), size.strip + SHADOW)
    draw_index(sketch, card, size.width, size.strip, suit_colour(suit_of(card), four_colour))
    return sketch.sprite()


def covered(card: Card, size: Size, strip: int, four_colour: bool, gap: int = 0) -> Sprite:
    """Draw a card's index and `gap` of bare paper, down to where the next card covers it."""
    return _covered(card, size, strip, gap, suit_colour(suit_of(card), four_colour))


@lru_cache(maxsize=900)
def _covered(card: Card, size: Size, strip: int, gap: int, colour: palette.Colour) -> Sprite:
    sketch = _blank(size, strip + gap + RADIUS)
    draw_index(sketch, card, size.width, strip, colour)
    return sketch.sprite()


@lru_cache(maxsize=208)
def fanned(card: Card, size: Size, shown: int, four_colour: bool) -> Sprite:
    sketch, colour = _blank(size, size.height + SHADOW), suit_colour(suit_of(card), four_colour)
    draw_side_index(sketch, card, size, shown, colour)
    return sketch.sprite()


def draw_side_index(
    sketch: Pen, card: Card, size: Size, shown: int, colour: palette.Colour
) -> None:
    """Draw the suit under the rank, for a card of which only the left side shows."""
    height, middle = round(size.strip * 0.76), shown / 2 + 1
    sketch.text((middle, size.strip / 2 + 1), RANK_LABELS[rank_of(card)], height, colour, shown - 8)
    draw_suit(
        sketch,
        suit_of(card),
        (middle, size.strip + height * 0.62),
        min(height + 2, shown - 8),
        colour,
    )


@lru_cache(maxsize=640)
def miniature(card: Card, size: Size, paper: palette.Colour, four_colour: bool) -> Sprite:
    """Draw a card for the row at the table's foot, with its rank over its suit."""
    sketch, colour = Sketch(*size), suit_colour(suit_of(card), four_colour)
    sketch.box((0, 0, *size), 0, palette.SHADE)  # The row's colour shows at the corners.
    sketch.box((0, 0, *size), 5, paper)
    middle, room, height = size.width / 2, size.width - 4, round(size.height * 0.39)
    sketch.text((middle, size.height * 0.27), RANK_LABELS[rank_of(card)], height, colour, room)
    draw_suit(sketch, suit_of(card), (middle, size.height * 0.75), height, colour)
    return sketch.sprite()


@cache
def backs(size: Size, count: int, shown: int) -> Sprite:
    """Join the face-down cards of a column into one sprite."""
    one = back(size, shown + RADIUS)
    area = size.width, count * shown + RADIUS
    stack = Sprite(one.image.crop((0, 0, *area)), one.mask.crop((0, 0, *area)))
    for depth in range(1, count):
        one.paste(stack.image, 0, depth * shown)
        stack.mask.paste(255, (0, depth * shown), one.mask)
    return stack


@cache
def back(size: Size, shown: int = 999) -> Sprite:
    sketch = _blank(size, shown)
    draw_back(sketch, size)
    return sketch.sprite()


def draw_back(sketch: Pen, size: Size) -> None:
    width, height = size
    sketch.box((2.5, 2.5, width - 2.5, height - 2.5), RADIUS - 2, palette.NAVY)
    pitch = 12
    across, down = (width - 12) // pitch, (height - 12) // pitch
    for row in range(down):
        for step in range(across):
            x = width // 2 + (step - (across - 1) / 2) * pitch
            y = height // 2 + (row - (down - 1) / 2) * pitch
            colour = palette.SKY if (row + step) % 2 == 0 else palette.BLUE
            sketch.polygon(((x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y)), colour)


def _outline(sketch: Pen, size: Size) -> None:
    rim = palette.blend(palette.FELT, palette.CHALK, 0.5)
    sketch.box((1, 1, size.width - 1, size.height - 1), RADIUS, palette.FELT_DARK, rim, 2)


@cache
def place(size: Size, text: str = "", suit: int | None = None) -> Sprite:
    sketch = Sketch(*size)
    draw_place(sketch, size, text, suit)
    return sketch.sprite()


def draw_place(sketch: Pen, size: Size, text: str = "", suit: int | None = None) -> None:
    """Draw an empty place, marked with what it takes."""
    _outline(sketch, size)
    width, height = size
    both = bool(text) and suit is not None
    tint = _RED_CHALK if suit in (Suit.HEARTS, Suit.DIAMONDS) else palette.CHALK
    if suit is not None and text and width > height:
        sketch.text((width * 0.3, height / 2), text, height * 0.45, palette.CHALK)
        draw_suit(sketch, suit, (width * 0.66, height / 2), height * 0.48, tint)
        return
    mark = round(min(width * 0.46, height * (0.3 if both else 0.5)))
    if text:
        sketch.text((width / 2, height * (0.29 if both else 0.5)), text, mark, palette.CHALK)
    if suit is not None:
        draw_suit(sketch, suit, (width / 2, height * (0.7 if both else 0.5)), mark * 1.15, tint)


@cache
def redeal_arrow(size: Size) -> Sprite:
    sketch = Sketch(*size)
    draw_redeal_arrow(sketch, size)
    return sketch.sprite()


def draw_redeal_arrow(sketch: Pen, size: Size) -> None:
    _outline(sketch, size)
    radius = size.width * 0.27

    def at(degrees: float, scale: float = 1) -> tuple[float, float]:
        angle, reach = radians(degrees), radius * scale
        return size.width / 2 + reach * cos(angle), size.height / 2 + reach * sin(angle)

    sketch.line(map(at, range(10, 290, 5)), palette.CHALK, radius * 0.3)
    sketch.polygon((at(280, 0.5), at(280, 1.5), at(325, 1.08)), palette.CHALK)
