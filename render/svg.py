"""This module makes the same drawing as a `Sketch` does, as SVG, which is sharp at any size."""

from collections.abc import Iterable
from html import escape
from itertools import pairwise

from render.palette import Colour
from render.sketch import CAP_HEIGHT, Box, Point, text_width

SCALE = 10
"""Lengths are written as whole tenths, which is short and compresses well."""


def _tenths(length: float) -> int:
    return round(length * SCALE)


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"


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
        self._add(
            "rect",
            x=left + inset,
            y=top + inset,
            width=right - left - 2 * inset,
            height=bottom - top - 2 * inset,
            rx=_tenths(radius) - inset,
            fill=_paint(fill),
            stroke=_paint(outline),
            stroke_width=_tenths(width),
        )

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        x, y = map(_tenths, centre)
        self._add("circle", cx=x, cy=y, r=_tenths(radius), fill=_paint(fill))

    def polygon(self, points: Iterable[Point], fill: Colour) -> None:
        self._add("path", d=_path(points), fill=_paint(fill))

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        stroke = _paint(colour)
        self._add("path", d=_path(points), fill="none", stroke=stroke, stroke_width=_tenths(width))

    def text(
        self, at: Point, text: str, height: float, colour: Colour, max_width: float | None = None
    ) -> None:
        natural = text_width(text, height)
        width = min(natural, max_width or natural)
        self._add(
            "text",
            escape(text),
            x=_tenths(at[0] - width / 2),
            y=_tenths(at[1] + height / 2),
            font_size=_tenths(height / CAP_HEIGHT),
            textLength=_tenths(width),
            lengthAdjust="spacingAndGlyphs",
            fill=_paint(colour),
        )

    def _add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        listed = "".join(f' {k.replace("_", "-")}="{v}"' for k, v in attributes.items())
        self.markup += f"<{tag}{listed}>{content}</{tag}>"
