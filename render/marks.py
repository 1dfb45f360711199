"""Outlines that point at cards. Each kind has a sign too, so colour never speaks alone."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from PIL import Image

from engine.moves import Pile
from render import palette
from render.cards import RADIUS
from render.sketch import Sketch, Sprite

_THICKNESS = 5
_CAP = RADIUS + 2 * _THICKNESS


class MarkKind(StrEnum):
    MOVED = "moved"
    FROM = "from"
    TO = "to"
    REFUSED = "refused"
    PICKED = "picked"
    """A card of the seen stock. The mark's size is its place, counting from the waste's foot."""


class Mark(NamedTuple):
    kind: MarkKind
    pile: Pile
    size: int = 1


_COLOURS = {
    MarkKind.MOVED: palette.GOLD,
    MarkKind.FROM: palette.CYAN,
    MarkKind.TO: palette.CYAN,
    MarkKind.PICKED: palette.CYAN,
    MarkKind.REFUSED: palette.ALARM,
}


def draw_mark(image: Image.Image, kind: MarkKind, box: tuple[int, int, int, int]) -> None:
    """Outline a box. One sprite's ends and a stretched middle serve for any height."""
    grow = _THICKNESS - 1
    left, top, right, bottom = box[0] - grow, box[1] - grow, box[2] + grow, box[3] + grow
    bottom = min(bottom, image.height)
    head, foot = _ends(kind, right - left)
    head.paste(image, left, top)
    foot.paste(image, left, bottom - _CAP)
    colour = head.image.getpixel((2, _CAP - 1))
    for x in (left, right - _THICKNESS):
        image.paste(colour or 0, (x, top + _CAP, x + _THICKNESS, bottom - _CAP))
    if kind is not MarkKind.MOVED:
        _sign(kind).centre(image, (left + right) / 2, bottom - 24)


@cache
def _ends(kind: MarkKind, width: int) -> tuple[Sprite, Sprite]:
    head, foot = Sketch(width, _CAP), Sketch(width, _CAP)
    for sketch, top in ((head, 0), (foot, -2 * _CAP)):
        sketch.box((0, top, width, top + 3 * _CAP), RADIUS + 4, None, _COLOURS[kind], _THICKNESS)
    return head.sprite(), foot.sprite()


@cache
def _sign(kind: MarkKind) -> Sprite:
    sketch = Sketch(40, 40)
    sketch.disc((20, 20), 19.5, _COLOURS[kind])
    if kind is MarkKind.REFUSED:
        sketch.line(((11, 11), (29, 29)), palette.PAPER, 5.5)
        sketch.line(((29, 11), (11, 29)), palette.PAPER, 5.5)
    elif kind is MarkKind.FROM:
        arrow = ((20, 6), (32, 20), (24, 20), (24, 32), (16, 32), (16, 20), (8, 20))
        sketch.polygon(arrow, palette.INK)
    else:
        for radius, colour in ((13, palette.INK), (9, palette.CYAN), (5, palette.INK)):
            sketch.disc((20, 20), radius, colour)
    return sketch.sprite()
