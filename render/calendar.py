"""This module draws a month of dailies, as part of a player's stats."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from render import palette
from render.layout import WIDTH
from render.sketch import Box, Sketch, text_width
from render.sprite import Sprite

_MARGIN, _HEAD, _ROW = 20, 100, 58
_PITCH = (WIDTH - 2 * _MARGIN - 20) / 7


class Month(NamedTuple):
    title: str
    weekdays: Sequence[str]
    key: tuple[str, str]
    """These words name a day that was won, and one that was only played."""
    first_weekday: int
    length: int
    today: int
    won: Collection[int]
    tried: Collection[int]


def calendar(month: Month) -> Sprite:
    """A won day is filled and a played one outlined, so that colour is not the only sign."""
    weeks = -(-(month.first_weekday + month.length) // 7)
    blank = _blank(month.title, tuple(month.weekdays), month.key, weeks)
    image = blank.image.copy()
    for day in range(1, month.length + 1):
        week, weekday = divmod(month.first_weekday + day - 1, 7)
        cell = _cell(day, day in month.won, day in month.tried, day <= month.today)
        cell.centre(image, _middle_of(weekday), _HEAD + _ROW * (week + 0.5))
    return blank._replace(image=image)


@cache
def _cell(day: int, won: bool, tried: bool, has_come: bool) -> Sprite:
    width, height = _PITCH - 8, _ROW - 8
    sketch, ink = Sketch(width, height), palette.CHALK if has_come else palette.FELT
    if won or tried:
        _draw_mark(sketch, (0, 0, width, height), won=won)
        ink = palette.SHADE if won else palette.PAPER
    sketch.text((width / 2, height / 2), str(day), 24, ink)
    return sketch.sprite(palette.SHADE)


def _middle_of(weekday: int) -> float:
    return _MARGIN + 10 + _PITCH * (weekday + 0.5)


@lru_cache(maxsize=8)
def _blank(title: str, weekdays: tuple[str, ...], key: tuple[str, str], weeks: int) -> Sprite:
    height = _HEAD + _ROW * weeks + 10
    sketch = Sketch(WIDTH, height)
    sketch.box((_MARGIN, 0, WIDTH - _MARGIN, height), 14, palette.SHADE)
    room = min(text_width(title, 22), 380)
    sketch.text((_MARGIN + 20 + room / 2, 30), title, 22, palette.PAPER, room)
    right: float = WIDTH - _MARGIN - 20
    for word, won in ((key[1], False), (key[0], True)):
        room = min(text_width(word, 20), 110)
        sketch.text((right - room / 2, 30), word, 20, palette.CHALK, room)
        _draw_mark(sketch, (right - room - 38, 16, right - room - 10, 44), won=won)
        right -= room + 58
    for weekday, name in enumerate(weekdays):
        sketch.text((_middle_of(weekday), 78), name, 20, palette.CHALK, _PITCH - 8)
    return sketch.sprite()


def _draw_mark(sketch: Sketch, box: Box, *, won: bool) -> None:
    sketch.box(box, 9, palette.GOLD if won else None, palette.GOLD if won else palette.PAPER, 3)
