"""This module makes the same drawing as a `Sketch` does, as SVG, which is sharp at any size."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise
from math import inf
from typing import TypeAlias

from render.palette import Colour
from render.sketch import CAP_HEIGHT, Box, Point, Sketch, text_width

SCALE = 10
"""Lengths are written as whole tenths, which is short and compresses well."""


def _tenths(length: float) -> int:
    return round(length * SCALE)


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"


def _stroke(colour: Colour | None, width: float) -> str:
    return f'stroke="{_paint(colour)}" stroke-width="{_tenths(width)}"'


def _path(points: Iterable[Point]) -> str:
    corners = [(_tenths(x), _tenths(y)) for x, y in points]
    steps = (f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(corners) if (x, y) != (x0, y0))
    return "m{} {} ".format(*corners[0]) + " ".join(steps).replace(" -", "-")


class SvgPen:
    """Its text takes the font of the page that shows it, which should be the one in `fonts/`."""

    def __init__(self) -> None:
        self.markup = ""

    def box(
        self,
        box: Box,
        radius: float,
        fill: Colour | None = None,
        outline: Colour | None = None,
        width: float = 1,
    ) -> None:
        inset = _tenths(width / 2) if outline else 0  # SVG's strokes straddle the edge.
        left, top, right, bottom = map(_tenths, box)
        self.markup += (
            f'<rect x="{left + inset}" y="{top + inset}" rx="{_tenths(radius) - inset}" '
            f'width="{right - left - 2 * inset}" height="{bottom - top - 2 * inset}" '
            f'fill="{_paint(fill)}" {_stroke(outline, width)}/>'
        )

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        x, y = map(_tenths, centre)
        self.markup += f'<circle cx="{x}" cy="{y}" r="{_tenths(radius)}" fill="{_paint(fill)}"/>'

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        self.markup += f'<path d="{_path(points)}" fill="{_paint(fill)}"/>'

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        self.markup += f'<path d="{_path(points)}" fill="none" {_stroke(colour, width)}/>'

    def text(self, at: Point, text: str, height: float, colour: Colour, room: float = inf) -> None:
        width = text_width(text, height, room)
        self.markup += (
            f'<text x="{_tenths(at[0] - width / 2)}" y="{_tenths(at[1] + height / 2)}" '
            f'font-size="{_tenths(height / CAP_HEIGHT)}" textLength="{_tenths(width)}" '
            f'lengthAdjust="spacingAndGlyphs" fill="{_paint(colour)}">{escape(text)}</text>'
        )


Pen: TypeAlias = Sketch | SvgPen
"""Either can draw a card: a `Sketch` does so for chat, and an `SvgPen` for the live table."""
