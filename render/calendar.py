"""A month of dailies, as part of a player's stats."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from render import palette
from render.layout import WIDTH
from render.sketch import Box, Sketch, Sprite, text_width

_MARGIN, _HEAD, _ROW = 20, 100, 58
_PITCH = (WIDTH - 2 * _MARGIN - 20) / 7


class Month(NamedTuple):
    title: str
    weekdays: Sequence[str]
    key: tuple[str, str]
    """The words for a day that was won, and for one that was only played."""
    first_weekday: int
    length: int
    today: int
    won: Collection[int]
    tried: Collection[int]


def calendar(month: Month) -> Sprite:
    """A won day is filled and a played one outlined, so that colour is not the only sign."""
    height = _HEAD + _ROW * -(-(month.first_weekday + month.length) // 7) + 10
    sketch = Sketch(WIDTH, height)
    sketch.box((_MARGIN, 0, WIDTH - _MARGIN, height), 14, palette.SHADE)
    _draw_heading(sketch, month)
    for day in range(1, month.length + 1):
        week, weekday = divmod(month.first_weekday + day - 1, 7)
        x, y = _middle_of(weekday), _HEAD + _ROW * (week + 0.5)
        cell = x - _PITCH / 2 + 4, y - _ROW / 2 + 4, x + _PITCH / 2 - 4, y + _ROW / 2 - 4
        ink = palette.CHALK if day <= month.today else palette.FELT
        if day in month.won or day in month.tried:
            _draw_mark(sketch, cell, won=day in month.won)
            ink = palette.SHADE if day in month.won else palette.PAPER
        sketch.text((x, y), str(day), 24, ink)
    return sketch.sprite()


def _middle_of(weekday: int) -> float:
    return _MARGIN + 10 + _PITCH * (weekday + 0.5)


def _draw_heading(sketch: Sketch, month: Month) -> None:
    room = min(text_width(month.title, 22), 380)
    sketch.text((_MARGIN + 20 + room / 2, 30), month.title, 22, palette.PAPER, room)
    right: float = WIDTH - _MARGIN - 20
    for word, won in ((month.key[1], False), (month.key[0], True)):
        room = min(text_width(word, 20), 110)
        sketch.text((right - room / 2, 30), word, 20, palette.CHALK, room)
        _draw_mark(sketch, (right - room - 38, 16, right - room - 10, 44), won=won)
        right -= room + 58
    for weekday, name in enumerate(month.weekdays):
        sketch.text((_middle_of(weekday), 78), name, 20, palette.CHALK, _PITCH - 8)


def _draw_mark(sketch: Sketch, box: Box, *, won: bool) -> None:
    sketch.box(box, 9, palette.GOLD if won else None, palette.GOLD if won else palette.PAPER, 3)
