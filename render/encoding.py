"""This module saves a picture as a PNG, and many as an animated GIF of about 15 seconds."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from render import palette

MAX_BYTES = 35_000
_COMPRESSION_LEVELS = 3, 7
"""The second saves a fifth of the bytes, and takes twice as long."""
MAX_FRAMES = 110
PLAY_MS = 11_000
"""The moves share this time, unless they are so few that each would outlast `MOVE_MS`."""
MOVE_MS, FIRST_MS, LAST_MS = 900, 1000, 3000
_UNCHANGED = len(palette.COLOURS)
"""No picture uses this palette index, so it can stand for a pixel that stays."""


def encode_png(image: Image.Image, max_bytes: int = MAX_BYTES) -> bytes:
    """Only a picture that would reach `max_bytes` is compressed thoroughly."""
    for level in _COMPRESSION_LEVELS:
        image.save(png := BytesIO(), "PNG", compress_level=level)
        if png.tell() < max_bytes:
            break
    return png.getvalue()


def film(picture: Callable[[int], Image.Image], moments: Sequence[int], max_bytes: int) -> bytes:
    """Film as many moments as fit, evenly spread, and always the first and the last."""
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
    """Stream the frames, each holding only the pixels that changed.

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
