"""Buttons and lines are measured here as the demo shows them at 390 px, in its own font."""

import re
from functools import cache
from importlib.resources import files
from itertools import cycle

from PIL import ImageFont

ROW_WIDTH = 302
_PADDING, _GAP, _LABEL_SIZE = 24, 8, 14
_TEXT_SIZE, _SUBTEXT_SIZE = 16, 14
_EM = 100
_SUITS, _EMOJI, _EMOJI_GAP = "♥♦♤♧", 20, 8
_SIGNS = {"♥": 1.25, "♦": 1.25, "♤": 1, "♧": 1, "→": 1}
"""These are in ems, as Chromium sets them from other fonts."""


@cache
def _font(weight):
    [path] = files("simcord.preview").joinpath("static/fonts").glob("noto-sans-latin-v*.ttf")
    font = ImageFont.truetype(path, _EM)
    font.set_variation_by_name(weight)
    return font


def _ems(text, weight):
    """Measure word by word, as a browser shapes it."""
    return sum(_piece_ems(piece, weight) for piece in re.split(f"([ {''.join(_SIGNS)}])", text))


@cache
def _piece_ems(piece, weight):
    return _SIGNS.get(piece) or _font(weight).getlength(piece) / _EM


def row_width(labels):
    """A card's button is measured at its widest, with its first suit as an emoji."""
    return sum(_label_width(label) + _PADDING + _GAP for label in labels) - _GAP


def _label_width(label):
    words, emojis = re.subn(f"[{_SUITS}]", "", label, count=1)
    return _ems(words, "Medium") * _LABEL_SIZE + emojis * (_EMOJI + _EMOJI_GAP)


def line_width(line):
    """The line may be `-# subtext`, and have `**bold**` parts. Each suit is an emoji."""
    size = _SUBTEXT_SIZE if line.startswith("-# ") else _TEXT_SIZE
    words, emojis = re.subn(f"[{_SUITS}]", "", line.removeprefix("-# "))
    return size * sum(map(_ems, words.split("**"), cycle(("Regular", "Bold")))) + emojis * _EMOJI
