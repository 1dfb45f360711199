"""This module draws the Jack, Queen and King, in a square from -1 to 1."""

from engine.cards import JACK, KING, QUEEN
from render.palette import BRONZE, GOLD, INK, NAVY, PAPER, RED, SILVER, SKIN, Colour
from render.sketch import Pen, Point
from render.suits import curve, mirrored

_ROBE = mirrored(curve((0, 0.38), (0.55, 0.4), (0.98, 0.55), (1.02, 1)))
_FACE = mirrored(
    curve(
        (0, -0.5), (0.3, -0.5), (0.36, -0.4), (0.36, -0.05), *((0.36, 0.25), (0.2, 0.44), (0, 0.44))
    )
)
_LONG_HAIR = mirrored(
    curve((0, -0.62), (0.7, -0.62), (0.42, 0.05), (0.7, 0.5), *((0.6, 0.7), (0.3, 0.62), (0, 0.6)))
)
_SHORT_HAIR = mirrored(
    curve((0, -0.55), (0.6, -0.6), (0.48, -0.1), (0.56, 0.2), *((0.5, 0.36), (0.3, 0.3), (0, 0.3)))
)
_BEARD = mirrored(
    curve((0, 0.1), (0.15, 0.05), (0.3, 0.2), (0.38, 0), *((0.45, 0.45), (0.2, 0.62), (0, 0.8)))
)
_CROWN = mirrored([(0, -1), (0.2, -0.68), (0.54, -0.94), (0.44, -0.34)])
_TIARA = mirrored(
    [(0, -0.92), (0.13, -0.66), (0.27, -0.82), (0.31, -0.6), (0.5, -0.7), (0.38, -0.38)]
)
_CAP = curve(
    (-0.5, -0.3),
    (-0.95, -0.65),
    (-0.2, -0.95),
    (0.25, -0.8),
    *((0.6, -0.7), (0.6, -0.5), (0.46, -0.34)),
)
_FEATHER = curve(
    (0.2, -0.48),
    (0.25, -0.9),
    (0.65, -1.02),
    (0.98, -0.95),
    *((0.85, -0.6), (0.55, -0.5), (0.2, -0.48)),
)
_COLLAR = mirrored([(0, 0.42), (0.42, 0.4), (0.52, 0.52), (0, 0.94)])


def draw_court(sketch: Pen, rank: int, centre: Point, size: float, robe: Colour) -> None:
    unit = size / 2
    robe = NAVY if robe == INK else robe

    def place(point: Point) -> Point:
        return centre[0] + point[0] * unit, centre[1] + point[1] * unit

    def shape(outline: list[Point], colour: Colour) -> None:
        sketch.polygon(map(place, outline), colour)

    def dot(point: Point, radius: float, colour: Colour) -> None:
        sketch.disc(place(point), radius * unit, colour)

    shape(_ROBE, robe)
    if rank == QUEEN:
        shape(_LONG_HAIR, INK if robe == NAVY else BRONZE)
    shape(_COLLAR, GOLD)
    if rank != QUEEN:
        shape(_SHORT_HAIR, SILVER if rank == KING else BRONZE)
    shape(mirrored([(0.16, 0.3), (0.24, 0.5), (0, 0.72)]), SKIN)
    shape(_FACE, SKIN)
    if rank == KING:
        shape(_BEARD, SILVER)
        shape(_CROWN, GOLD)
        dot((0, -0.52), 0.09, robe)
        for side in (-1, 1):
            dot((0.7 * side, 0.8), 0.07, PAPER)
    elif rank == JACK:
        shape(_CAP, robe)
        shape(_FEATHER, GOLD)
    else:
        shape(_TIARA, GOLD)
        dot((0, -0.54), 0.07, robe)
    for side in (-1, 1):
        dot((0.15 * side, -0.1), 0.052, INK)
    smile = curve((-0.11, 0.22), (-0.04, 0.28), (0.04, 0.28), (0.11, 0.22))
    sketch.line(map(place, smile), RED, unit * 0.06)
