"""A whole game as an animated GIF."""

from collections.abc import Iterator, Sequence
from math import ceil

from PIL import GifImagePlugin, Image, ImageChops

from engine.moves import Line
from engine.play import positions_along
from engine.position import Position, seen_by_player
from engine.rules import Rules
from engine.words import counted
from render import palette
from render.sketch import tag
from render.table import Frame, draw_table, made

MAX_FRAMES = 300
MOVE_MS, FIRST_MS, LAST_MS = 450, 1200, 4000
_UNCHANGED = len(palette.COLOURS)
"""The first palette index that no picture uses."""


def replay_gif(rules: Rules, start: Position, line: Line, max_bytes: int) -> bytes:
    """Every move if they fit; otherwise every second, third… down to the first and last frames."""
    positions = list(positions_along(rules, start, line))
    stride = max(1, ceil(len(line) / MAX_FRAMES))
    while True:
        gif = b"".join(_encode(_frames(rules, positions, line, stride)))
        if len(gif) <= max_bytes or stride >= len(line):
            return gif
        stride = max(stride + 1, ceil(stride * len(gif) / max_bytes))


def _frames(
    rules: Rules, positions: Sequence[Position], line: Line, stride: int
) -> Iterator[tuple[Image.Image, int]]:
    for played in (*range(0, len(line), stride), len(line)):
        position, last = positions[played], played == len(line)
        marks = made(rules, line[played - 1]) if played else ()
        banner = ("Won!", counted(played, "move")) if position.won else None
        image = draw_table(Frame(rules, seen_by_player(position), marks, banner))
        counter = tag(f"{played} / {len(line)}", 20, palette.PAPER, palette.SHADE)
        counter.centre(image, image.width / 2, image.height - 22)
        yield image, LAST_MS if last else MOVE_MS if played else FIRST_MS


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
