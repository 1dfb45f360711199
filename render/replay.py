"""A whole game as an animated GIF."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from PIL import GifImagePlugin, Image, ImageChops

from engine.message import Say, _, plural
from engine.moves import DRAW, Line
from engine.play import positions_along
from engine.position import Position, seen_by_player
from engine.rules import Rules
from render import palette
from render.sketch import tag
from render.table import Frame, draw_table, made

MAX_FRAMES = 110
PLAY_MS = 11_000
"""Shared among the moves, unless they are so few that each would outlast `MOVE_MS`."""
MOVE_MS, FIRST_MS, LAST_MS = 900, 1000, 3000
_UNCHANGED = len(palette.COLOURS)
"""The first palette index that no picture uses."""


def replay_gif(
    rules: Rules,
    start: Position,
    line: Line,
    max_bytes: int,
    *,
    four_colour: bool = False,
    say: Say = str,
    numbers: Sequence[int] | None = None,
) -> bytes:
    """About 15 seconds, thinned to fit. `numbers` is the table's move count after each move."""
    positions = list(positions_along(rules, start, line))
    counts = [0, *(numbers or range(1, len(line) + 1))]

    def picture(played: int) -> Image.Image:
        seen, count = seen_by_player(positions[played]), counts[played]
        marks = made(rules, line[played - 1]) if played else ()
        won = say(_("Won!")), say(plural("{n} move", "{n} moves", count))
        image = draw_table(Frame(rules, seen, marks, won if seen.won else None, four_colour))
        counter = tag(f"{count} / {counts[-1]}", 20, palette.PAPER, palette.SHADE)
        counter.centre(image, image.width / 2, image.height - 22)
        return image

    # Of a run of draws onto the waste, only the last is shown.
    folded = {n for n, pair in enumerate(pairwise(line), 1) if rules.draw and pair == (DRAW, DRAW)}
    return _film(picture, [n for n in range(len(line) + 1) if n not in folded], max_bytes)


def _film(picture: Callable[[int], Image.Image], moments: Sequence[int], max_bytes: int) -> bytes:
    """As many of the moments as fit, evenly spread, and always the first and the last."""
    steps = min(len(moments) - 1, MAX_FRAMES)
    while True:
        shown = [moments[n * (len(moments) - 1) // max(steps, 1)] for n in range(steps + 1)]
        each = min(MOVE_MS, round(PLAY_MS / max(steps - 1, 1), -1))
        durations = [FIRST_MS, *[int(each)] * (steps - 1), LAST_MS][-len(shown) :]
        gif = b"".join(_encode(zip(map(picture, shown), durations, strict=True)))
        if len(gif) <= max_bytes or steps <= 1:
            return gif
        steps = max(1, min(steps - 1, int(0.9 * steps * max_bytes / len(gif))))


def _encode(frames: Iterator[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Streams the frames, each holding only the pixels that changed.

    `Image.save` can do the same, but keeps every frame in memory and is several times slower.
    """
    previous = None
    for image, duration in frames:
        if previous is None:
            header, _ = GifImagePlugin.getheader(image.copy(), info={"loop": 0, "optimize": False})
            yield from header
            patch, box = image, (0, 0, *image.size)
        else:
            difference = ImageChops.subtract_modulo(image, previous)
            box = difference.getbbox() or (0, 0, 1, 1)
            indices = Image.frombytes("L", difference.size, difference.tobytes()).crop(box)
            patch = image.crop(box)
            patch.paste(_UNCHANGED, mask=indices.point(lambda step: 255 * (step == 0), "1"))
        yield from GifImagePlugin.getdata(
            patch, box[:2], duration=duration, disposal=1, transparency=_UNCHANGED
        )
        previous = image
    yield b";"
