"""This module draws a player's results by game, recent winning times, streaks and dailies."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from engine.words import duration
from render import palette
from render.boards import progress_bar
from render.encoding import encode_png
from render.felt import felt
from render.layout import WIDTH
from render.sketch import Box, Sketch, Sprite, lettering, text_width

_MARGIN, _ROW, _TILES, _CHART = 20, 54, 150, 260
_MONTH_HEAD, _WEEK = 100, 58
_DAY = (WIDTH - 2 * _MARGIN - 20) / 7


class Tally(NamedTuple):
    title: str
    won: int
    played: int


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


def stats_png(
    tallies: Sequence[Tally],
    streaks: dict[str, int],
    chart_title: str,
    times: Sequence[int],
    month: Month | None = None,
) -> bytes:
    """`times` are milliseconds, oldest first."""
    chart_top = _TILES + _ROW * len(tallies) + 16
    foot = chart_top + _CHART * bool(times)
    days = calendar(month) if month else None
    image = felt(foot + (days.image.height + 16 if days else 0))
    if days:
        days.paste(image, 0, foot)
    _draw_streaks(image, streaks)
    for row, (title, won, played) in enumerate(tallies):
        y = _TILES + row * _ROW
        lettering(title, 24, palette.PAPER, 300).paste(image, _MARGIN, y)
        progress_bar(290, won / played, palette.GOLD).paste(image, 330, y + 9)
        lettering(f"{won}/{played}", 24, palette.PAPER).align_right(image, WIDTH - _MARGIN, y)
    if times:
        _draw_times(image, chart_top, chart_title, times)
    return encode_png(image)


def _draw_streaks(image: Image.Image, streaks: dict[str, int]) -> None:
    sketch = Sketch(WIDTH, _TILES)
    pitch = (WIDTH - 2 * _MARGIN + 12) / len(streaks)
    for index, (name, count) in enumerate(streaks.items()):
        left = _MARGIN + index * pitch
        sketch.box((left, 16, left + pitch - 12, _TILES - 14), 14, palette.SHADE)
        sketch.text((left + pitch / 2 - 6, 58), str(count), 48, palette.GOLD)
        sketch.text((left + pitch / 2 - 6, 110), name, 22, palette.PAPER, pitch - 24)
    sketch.sprite().paste(image, 0, 0)


def _draw_times(image: Image.Image, top: int, title: str, times: Sequence[int]) -> None:
    sketch = Sketch(WIDTH, _CHART)
    sketch.box((_MARGIN, 0, WIDTH - _MARGIN, _CHART - 16), 14, palette.SHADE)
    sketch.text((WIDTH / 2, 28), title, 22, palette.PAPER)
    pitch, floor = min(110, (WIDTH - 4 * _MARGIN) / len(times)), _CHART - 32
    for index, time in enumerate(times):
        x = WIDTH / 2 + (index - (len(times) - 1) / 2) * pitch
        peak = floor - 10 - 126 * time / max(*times, 1)
        colour = palette.GOLD if time == min(times) else palette.CHALK
        sketch.box((x - pitch * 0.34, peak, x + pitch * 0.34, floor), 4, colour)
        sketch.text((x, peak - 18), duration(time), 22, colour, pitch - 6)
    sketch.sprite().paste(image, 0, top)


def calendar(month: Month) -> Sprite:
    """A won day is filled and a played one outlined, so that colour is not the only sign."""
    weeks = -(-(month.first_weekday + month.length) // 7)
    blank = _blank_month(month.title, tuple(month.weekdays), month.key, weeks)
    image = blank.image.copy()
    for day in range(1, month.length + 1):
        week, weekday = divmod(month.first_weekday + day - 1, 7)
        cell = _day(day, day in month.won, day in month.tried, day <= month.today)
        cell.centre(image, _middle_of(weekday), _MONTH_HEAD + _WEEK * (week + 0.5))
    return blank._replace(image=image)


@cache
def _day(day: int, won: bool, tried: bool, has_come: bool) -> Sprite:
    width, height = _DAY - 8, _WEEK - 8
    sketch, ink = Sketch(width, height), palette.CHALK if has_come else palette.FELT
    if won or tried:
        _draw_mark(sketch, (0, 0, width, height), won=won)
        ink = palette.SHADE if won else palette.PAPER
    sketch.text((width / 2, height / 2), str(day), 24, ink)
    return sketch.sprite(palette.SHADE)


def _middle_of(weekday: int) -> float:
    return _MARGIN + 10 + _DAY * (weekday + 0.5)


@lru_cache(maxsize=8)
def _blank_month(title: str, weekdays: tuple[str, ...], key: tuple[str, str], weeks: int) -> Sprite:
    height = _MONTH_HEAD + _WEEK * weeks + 10
    sketch = Sketch(WIDTH, height)
    sketch.box((_MARGIN, 0, WIDTH - _MARGIN, height), 14, palette.SHADE)
    room = text_width(title, 22, 380)
    sketch.text((_MARGIN + 20 + room / 2, 30), title, 22, palette.PAPER, room)
    right: float = WIDTH - _MARGIN - 20
    for word, won in ((key[1], False), (key[0], True)):
        room = text_width(word, 20, 110)
        sketch.text((right - room / 2, 30), word, 20, palette.CHALK, room)
        _draw_mark(sketch, (right - room - 38, 16, right - room - 10, 44), won=won)
        right -= room + 58
    for weekday, name in enumerate(weekdays):
        sketch.text((_middle_of(weekday), 78), name, 20, palette.CHALK, _DAY - 8)
    return sketch.sprite()


def _draw_mark(sketch: Sketch, box: Box, *, won: bool) -> None:
    sketch.box(box, 9, palette.GOLD if won else None, palette.GOLD if won else palette.PAPER, 3)
