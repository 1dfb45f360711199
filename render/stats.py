"""This module draws a player's results by game, recent winning times, and streaks."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from engine.words import duration
from render import palette
from render.boards import fitted, progress_bar
from render.calendar import Month, calendar
from render.felt import felt
from render.layout import WIDTH
from render.png import encode_png
from render.sketch import Sketch, lettering

_MARGIN, _ROW, _TILES, _CHART = 20, 54, 150, 260


class Tally(NamedTuple):
    title: str
    won: int
    played: int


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
    image = felt(WIDTH, foot + (days.image.height + 16 if days else 0))
    if days:
        days.paste(image, 0, foot)
    _draw_streaks(image, streaks)
    for row, (title, won, played) in enumerate(tallies):
        y = _TILES + row * _ROW
        fitted(title, 24, palette.PAPER, 300).paste(image, _MARGIN, y)
        progress_bar(290, won / played, palette.GOLD).paste(image, 330, y + 9)
        count = lettering(f"{won}/{played}", 24, palette.PAPER)
        count.paste(image, WIDTH - _MARGIN - count.image.width, y)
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
