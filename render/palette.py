"""Every picture is drawn in this one palette.

Pasting ready-made sprites in a shared palette, and saving that, is many times quicker and
smaller than drawing in full colour. Edges stay smooth because the palette holds a few shades
between each pair of colours that meet.
"""

from itertools import chain
from typing import TypeAlias

from PIL import Image

Colour: TypeAlias = tuple[int, int, int]

FELT = (20, 104, 72)
FELT_WEAVE = (16, 92, 64)
FELT_DARK = (12, 76, 54)
SHADE = (8, 50, 38)
CHALK = (152, 208, 178)
PAPER = (252, 252, 244)
EDGE = (128, 136, 140)
INK = (24, 28, 40)
RED = (208, 24, 44)
ORANGE = (216, 100, 0)
BLUE = (20, 88, 196)
NAVY = (32, 56, 120)
SKY = (128, 164, 228)
GOLD = (252, 196, 48)
BRONZE = (204, 132, 72)
SILVER = (200, 208, 216)
DIMMED = (164, 184, 176)
SKIN = (248, 212, 176)
CYAN = (40, 228, 252)
ALARM = (252, 64, 64)

_RAMPS = (
    (FELT_DARK, FELT_WEAVE, 1),
    *((PAPER, ink, 3) for ink in (INK, RED, ORANGE, BLUE)),
    *((PAPER, other, 2) for other in (NAVY, GOLD, EDGE)),
    *((FELT, other, 3) for other in (CHALK, PAPER, GOLD, SHADE, CYAN, ALARM)),
    *((SHADE, other, 3) for other in (PAPER, GOLD, CHALK, SILVER, BRONZE)),
    *((GOLD, other, 2) for other in (RED, NAVY, INK)),
    *((DIMMED, ink, 2) for ink in (INK, RED, ORANGE, BLUE)),
    (NAVY, SKY, 3),
    (SKIN, INK, 3),
    (CYAN, INK, 3),
    (CYAN, RED, 2),
)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


COLOURS = list(
    dict.fromkeys(blend(a, b, step / steps) for a, b, steps in _RAMPS for step in range(steps + 1))
)


def suit_colour(suit: int, four_colour: bool) -> Colour:
    """The four-colour deck keeps the red suits warm and the black ones cool."""
    return ((INK, RED, ORANGE, BLUE) if four_colour else (INK, RED, RED, INK))[suit]


def plain(width: int, height: int, colour: Colour) -> Image.Image:
    image = Image.new("P", (width, height), COLOURS.index(colour))
    image.putpalette(bytes(chain(*COLOURS)))
    return image


def fill(image: Image.Image, x: int, y: int, width: int, height: int, colour: Colour) -> None:
    image.paste(COLOURS.index(colour), (x, y, x + width, y + height))


def to_palette(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(palette=plain(1, 1, FELT), dither=Image.Dither.NONE)
