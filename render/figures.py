"""The suit signs and the court portraits are lists of shapes, in a square from -1 to 1."""

from typing import NamedTuple, TypeAlias

from engine.cards import KING, QUEEN, Suit
from render import palette
from render.encoding import encode_png
from render.palette import BRONZE, GOLD, INK, NAVY, PAPER, RED, SILVER, SKIN, Colour
from render.sketch import Point, Sketch
from render.svg import Pen


class Dot(NamedTuple):
    x: float
    y: float
    radius: float


Shape: TypeAlias = list[Point] | Dot


def _curve(*points: Point) -> list[Point]:
    """Trace a cubic Bézier, given its start, two handles and its end."""
    outline = []
    for t in (step / 12 for step in range(13)):
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        axes = zip(*points, strict=True)
        x, y = (sum(w * v for w, v in zip(weights, axis, strict=True)) for axis in axes)
        outline.append((x, y))
    return outline


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


_STEM = _mirrored(_curve((0.07, 0.1), (0.08, 0.6), (0.18, 0.85), (0.42, 1)))
_SPADE = _mirrored(
    _curve((0, -1), (0.3, -0.5), (0.92, -0.2), (0.92, 0.25))
    + _curve((0.92, 0.25), (0.92, 0.72), (0.25, 0.8), (0, 0.3))
)
_HEART = _mirrored(
    _curve((0, -0.5), (0.15, -1.1), (0.97, -1.08), (0.97, -0.38))
    + _curve((0.97, -0.38), (0.97, 0.15), (0.3, 0.5), (0, 1))
)
_DIAMOND = _mirrored(
    _curve((0, -1.04), (0.25, -0.62), (0.5, -0.3), (0.82, 0))
    + _curve((0.82, 0), (0.5, 0.3), (0.25, 0.62), (0, 1.04))
)
_STALKS = _mirrored([(0.12, -0.3), (0.1, 0.05), (0.4, 0.12), (0.4, 0.34)])
_LEAVES = Dot(0, -0.57, 0.424), Dot(-0.56, 0.22, 0.424), Dot(0.56, 0.22, 0.424)
_SIGNS: dict[int, list[Shape]] = {
    Suit.SPADES: [_SPADE, _STEM],
    Suit.HEARTS: [_HEART],
    Suit.DIAMONDS: [_DIAMOND],
    Suit.CLUBS: [_STEM, _STALKS, *_LEAVES],
}

_ROBE = _mirrored(_curve((0, 0.38), (0.55, 0.4), (0.98, 0.55), (1.02, 1)))
_COLLAR = _mirrored([(0, 0.42), (0.42, 0.4), (0.52, 0.52), (0, 0.94)])
_NECK = _mirrored([(0.16, 0.3), (0.24, 0.5), (0, 0.72)])
_FACE = _mirrored(
    _curve((0, -0.5), (0.3, -0.5), (0.36, -0.4), (0.36, -0.05))
    + _curve((0.36, -0.05), (0.36, 0.25), (0.2, 0.44), (0, 0.44))
)
_SMILE = _curve((-0.11, 0.22), (-0.04, 0.28), (0.04, 0.28), (0.11, 0.22))
_LONG_HAIR = _mirrored(
    _curve((0, -0.62), (0.7, -0.62), (0.42, 0.05), (0.7, 0.5))
    + _curve((0.7, 0.5), (0.6, 0.7), (0.3, 0.62), (0, 0.6))
)
_SHORT_HAIR = _mirrored(
    _curve((0, -0.55), (0.6, -0.6), (0.48, -0.1), (0.56, 0.2))
    + _curve((0.56, 0.2), (0.5, 0.36), (0.3, 0.3), (0, 0.3))
)
_BEARD = _mirrored(
    _curve((0, 0.1), (0.15, 0.05), (0.3, 0.2), (0.38, 0))
    + _curve((0.38, 0), (0.45, 0.45), (0.2, 0.62), (0, 0.8))
)
_CROWN = _mirrored([(0, -1), (0.2, -0.68), (0.54, -0.94), (0.44, -0.34)])
_TIARA = _mirrored(
    [(0, -0.92), (0.13, -0.66), (0.27, -0.82), (0.31, -0.6), (0.5, -0.7), (0.38, -0.38)]
)
_CAP = _curve((-0.5, -0.3), (-0.95, -0.65), (-0.2, -0.95), (0.25, -0.8))
_CAP += _curve((0.25, -0.8), (0.6, -0.7), (0.6, -0.5), (0.46, -0.34))
_FEATHER = _curve((0.2, -0.48), (0.25, -0.9), (0.65, -1.02), (0.98, -0.95))
_FEATHER += _curve((0.98, -0.95), (0.85, -0.6), (0.55, -0.5), (0.2, -0.48))


class _Square(NamedTuple):
    """A figure is drawn in this square, which reaches `unit` from its centre."""

    pen: Pen
    centre: Point
    unit: float

    def place(self, point: Point) -> Point:
        return self.centre[0] + point[0] * self.unit, self.centre[1] + point[1] * self.unit

    def fill(self, colour: Colour, *shapes: Shape) -> None:
        for shape in shapes:
            if isinstance(shape, Dot):
                self.pen.disc(self.place(shape[:2]), shape.radius * self.unit, colour)
            else:
                self.pen.polygon(map(self.place, shape), colour)


def draw_suit(pen: Pen, suit: int, centre: Point, size: float, colour: Colour) -> None:
    _Square(pen, centre, size / 2).fill(colour, *_SIGNS[suit])


def draw_court(pen: Pen, rank: int, centre: Point, size: float, colour: Colour) -> None:
    square, robe = _Square(pen, centre, size / 2), NAVY if colour == INK else colour
    square.fill(robe, _ROBE)
    if rank == QUEEN:
        square.fill(INK if robe == NAVY else BRONZE, _LONG_HAIR)
    square.fill(GOLD, _COLLAR)
    if rank != QUEEN:
        square.fill(SILVER if rank == KING else BRONZE, _SHORT_HAIR)
    square.fill(SKIN, _NECK, _FACE)
    if rank == KING:
        square.fill(SILVER, _BEARD)
        square.fill(GOLD, _CROWN)
        square.fill(robe, Dot(0, -0.52, 0.09))
        square.fill(PAPER, Dot(-0.7, 0.8, 0.07), Dot(0.7, 0.8, 0.07))
    elif rank == QUEEN:
        square.fill(GOLD, _TIARA)
        square.fill(robe, Dot(0, -0.54, 0.07))
    else:
        square.fill(robe, _CAP)
        square.fill(GOLD, _FEATHER)
    square.fill(INK, Dot(-0.15, -0.1, 0.052), Dot(0.15, -0.1, 0.052))
    pen.line(map(square.place, _SMILE), RED, size * 0.03)


def suit_emoji(suit: Suit, *, four_colour: bool = False) -> bytes:
    """Draw a solid suit on a paper tile, so that no theme or button lies behind its colour."""
    sketch, colour = Sketch(128, 128), palette.suit_colour(suit, four_colour)
    sketch.box((0, 0, 128, 128), 24, PAPER, palette.EDGE, 5)
    # At the 20 px that Discord shows, the cards' deep red looks black to a red-blind eye.
    draw_suit(sketch, suit, (64, 64), 104, palette.ALARM if colour == RED else colour)
    return encode_png(sketch.picture())
