"""This module draws the four suit signs, from outlines in a square from -1 to 1."""

from engine.cards import Suit
from render.palette import BLUE, INK, ORANGE, RED, Colour
from render.sketch import Pen, Point


def suit_colour(suit: int, four_colour: bool) -> Colour:
    """The four-colour deck keeps the red suits warm and the black ones cool."""
    return ((INK, RED, ORANGE, BLUE) if four_colour else (INK, RED, RED, INK))[suit]


def curve(*points: Point) -> list[Point]:
    """Trace a chain of cubic Béziers, given a start and then two handles and an end for each."""
    outline = []
    for start in range(0, len(points) - 1, 3):
        xs, ys = zip(*points[start : start + 4], strict=True)
        for step in range(13):
            t = step / 12
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(w * v for w, v in zip(weights, axis, strict=True)) for axis in (xs, ys))
            outline.append((x, y))
    return outline


def mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


_STEM = mirrored(curve((0.07, 0.1), (0.08, 0.6), (0.18, 0.85), (0.42, 1)))
_OUTLINES = {
    Suit.SPADES: [
        mirrored(
            curve(
                *((0, -1), (0.3, -0.5), (0.92, -0.2), (0.92, 0.25)),
                *((0.92, 0.72), (0.25, 0.8), (0, 0.3)),
            )
        ),
        _STEM,
    ],
    Suit.HEARTS: [
        mirrored(
            curve(
                *((0, -0.5), (0.15, -1.1), (0.97, -1.08), (0.97, -0.38)),
                *((0.97, 0.15), (0.3, 0.5), (0, 1)),
            )
        )
    ],
    Suit.DIAMONDS: [
        mirrored(
            curve(
                *((0, -1.04), (0.25, -0.62), (0.5, -0.3), (0.82, 0)),
                *((0.5, 0.3), (0.25, 0.62), (0, 1.04)),
            )
        )
    ],
    Suit.CLUBS: [_STEM, mirrored([(0.12, -0.3), (0.1, 0.05), (0.4, 0.12), (0.4, 0.34)])],
}
_CLUB_LEAVES = ((0, -0.57), (-0.56, 0.22), (0.56, 0.22))


def draw_suit(sketch: Pen, suit: int, centre: Point, size: float, colour: Colour) -> None:
    def place(point: Point) -> Point:
        return centre[0] + point[0] * size / 2, centre[1] + point[1] * size / 2

    for outline in _OUTLINES[Suit(suit)]:
        sketch.polygon(map(place, outline), colour)
    if suit == Suit.CLUBS:
        for leaf in _CLUB_LEAVES:
            sketch.disc(place(leaf), size * 0.212, colour)
