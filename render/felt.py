"""This module draws the table's cloth, and the banners laid over it."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from engine.moves import FOUNDATIONS, Area, pile_label
from engine.variant import Variant
from render import palette
from render.figures import draw_suit
from render.layout import LABEL_HEIGHT, MARGIN, WIDTH, layout_for
from render.sketch import Sketch, Sprite, fitted_height, lettering, text_width

_TILE = 40
_BORDER = (10, 8, 6, 4, 3)
"""These size the rows of diamonds, from the foot up. A weave all over would cost 4 kB a frame."""


def felt(height: int) -> Image.Image:
    """Return a fresh picture of patterned green cloth."""
    image = palette.plain(WIDTH, height, palette.FELT)
    draw = ImageDraw.Draw(image)
    for row, size in enumerate(_BORDER):
        y = height - 18 - row * 26
        for x in range(row % 2 * _TILE // 2, WIDTH + 1, _TILE):
            diamond = ((x, y - size - 2), (x + size, y), (x, y + size + 2), (x - size, y))
            draw.polygon(diamond, palette.FELT_WEAVE)
    return image


@cache
def bare_table(rules: Variant) -> Image.Image:
    """Draw the cloth, the piles' labels, and a tray that sets the foundations apart.

    The cloth has no pattern, which would add 2 kB to every frame.
    """
    layout = layout_for(rules)
    image = palette.plain(WIDTH, layout.height, palette.FELT)
    if rules.places:
        return image
    left, top, _ = layout.spots[FOUNDATIONS[0]]
    _, y, size = layout.spots[rules.piles_in(Area.FOUNDATION)[-1]]
    tray = Sketch(WIDTH, y + size.height + 7)
    tray.box((left - 5, top - 6, WIDTH - 2, y + size.height + 7), 12, palette.SHADE)
    tray.sprite().paste(image, 0, 0)
    for pile, (x, y, size) in layout.spots.items():
        if pile.area in (Area.COLUMN, Area.CELL):
            label = lettering(pile_label(pile), 24, palette.PAPER)
            label.centre(image, x + size.width / 2, y - LABEL_HEIGHT / 2 + 2)
    return image


def banner(title: str, detail: str, grand: bool = False) -> Sprite:
    """Draw two lines on a plaque. A grand one is for a win."""
    title_height, detail_height = (64, 28) if grand else (28, 20)
    room = WIDTH - 2 * MARGIN - 48
    title_height = fitted_height(title, title_height, room)
    detail_height = fitted_height(detail, detail_height, room)
    words = max(text_width(title, title_height), text_width(detail, detail_height))
    width = round(min(max(words + 180, 260) if grand else words + 56, WIDTH - 2 * MARGIN))
    height = 250 if grand else 96
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), 18, palette.SHADE, palette.GOLD, 4 if grand else 3)
    if grand:
        for suit in range(4):
            colour = palette.ALARM if suit in (1, 2) else palette.PAPER
            draw_suit(sketch, suit, (width / 2 + (suit - 1.5) * 52, 48), 36, colour)
    title_y, detail_y = (125, 200) if grand else (32, 69)
    sketch.text((width / 2, title_y), title, title_height, palette.GOLD, room)
    sketch.text((width / 2, detail_y), detail, detail_height, palette.PAPER, room)
    return sketch.sprite()


small_banner = lru_cache(maxsize=4)(banner)
"""These repeat. A win's takes 400 kB and no other game has the same one, so it is not kept."""
