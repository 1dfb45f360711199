"""How wide a row of buttons is in the demo at 390 px, by its own font and style sheet."""

from functools import cache
from importlib.resources import files

from PIL import ImageFont

ROW_WIDTH = 302
_PADDING, _GAP, _FONT_SIZE = 24, 8, 14


@cache
def _font():
    [path] = files("simcord.preview").joinpath("static/fonts").glob("noto-sans-latin-v*.ttf")
    font = ImageFont.truetype(path, _FONT_SIZE * 10)
    font.set_variation_by_name("Medium")
    return font


def row_width(labels):
    return sum(_font().getlength(label) / 10 + _PADDING + _GAP for label in labels) - _GAP
