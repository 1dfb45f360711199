"""How wide buttons and lines of text are in the demo at 390 px, by its own font and style sheet."""

import re
from functools import cache
from importlib.resources import files

from PIL import ImageFont

ROW_WIDTH = 302
_PADDING, _GAP, _LABEL_SIZE = 24, 8, 14
_TEXT_SIZE, _SUBTEXT_SIZE = 16, 14
_EM = 100
_SIGNS = {"♥": 1.25, "♦": 1.25, "♤": 1, "♧": 1, "→": 1}
"""In ems, as Chromium sets them from other fonts."""


@cache
def _font(weight):
    [path] = files("simcord.preview").joinpath("static/fonts").glob("noto-sans-latin-v*.ttf")
    font = ImageFont.truetype(path, _EM)
    font.set_variation_by_name(weight)
    return font


def _ems(text, weight):
    """Word by word, as a browser shapes it."""
    return sum(_piece_ems(piece, weight) for piece in re.split(f"([ {''.join(_SIGNS)}])", text))


@cache
def _piece_ems(piece, weight):
    return _SIGNS.get(piece) or _font(weight).getlength(piece) / _EM


def row_width(labels):
    return sum(_ems(label, "Medium") * _LABEL_SIZE + _PADDING + _GAP for label in labels) - _GAP


def line_width(line):
    """Of plain text, of `**bold**` or of `-# subtext`."""
    if line.startswith("-# "):
        return _ems(line.removeprefix("-# "), "Regular") * _SUBTEXT_SIZE
    return _ems(line.strip("*"), "Bold" if line.startswith("**") else "Regular") * _TEXT_SIZE
