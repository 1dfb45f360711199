"""Pictures of standings. Names stay in the message's text, which can show any script."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from engine.words import counted
from render import palette
from render.felt import felt
from render.layout import WIDTH
from render.png import encode_png
from render.sketch import Sketch, Sprite, lettering, tag

MEDALS = (palette.GOLD, palette.SILVER, palette.BRONZE)
_PODIUM_HEIGHT = 330
_STEPS = ((400, 150), (160, 190), (640, 222))
"""The centre and top of the first, second and third steps."""


class Lane(NamedTuple):
    cards_home: int
    moves: int
    time: str
    state: str = ""


def podium_png(scores: Sequence[str]) -> bytes:
    """Up to three scores, the winner's first."""
    image = _podium().copy()
    for (x, top), score in zip(_STEPS, scores, strict=False):
        lettering(score, 36, palette.PAPER, palette.SHADE).centre(image, x, top + 56)
    return encode_png(image)


@cache
def _podium() -> Image.Image:
    image = felt(WIDTH, _PODIUM_HEIGHT)
    sketch = Sketch(WIDTH, _PODIUM_HEIGHT)
    for place, ((x, top), medal) in enumerate(zip(_STEPS, MEDALS, strict=True), 1):
        sketch.box((x - 116, top, x + 116, _PODIUM_HEIGHT + 20), 14, palette.SHADE, medal, 4)
        _cup(sketch, x, top, 1.25 if place == 1 else 1, medal, place)
    sketch.sprite().paste(image, 0, 0)
    return image


def _cup(
    sketch: Sketch, x: int, foot: int, scale: float, metal: palette.Colour, place: int
) -> None:
    def box(half_width: float, top: float, bottom: float) -> tuple[float, float, float, float]:
        return (
            x - half_width * scale,
            foot - top * scale,
            x + half_width * scale,
            foot - bottom * scale,
        )

    sketch.box(box(54, 92, 52), 19 * scale, None, metal, 6 * scale)
    sketch.box(box(36, 100, 28), 35 * scale, metal)
    sketch.box(box(36, 102, 62), 4, metal)
    sketch.box(box(7, 32, 8), 2, metal)
    sketch.box(box(28, 14, 2), 4, metal)
    sketch.text((x, foot - 68 * scale), str(place), round(36 * scale), palette.SHADE)


def race_png(lanes: Sequence[Lane], total: int) -> bytes:
    """A bar of cards home for each racer, in order of place."""
    pitch, left, right = 104, 84, WIDTH - 20
    image = felt(WIDTH, pitch * len(lanes) + 16)
    for index, lane in enumerate(lanes):
        top = 12 + index * pitch
        medal = MEDALS[index] if index < len(MEDALS) else palette.CHALK
        tag(str(index + 1), 34, palette.SHADE, medal).centre(image, 44, top + 46)
        progress_bar(right - left, lane.cards_home / total, medal).paste(image, left, top + 52)
        home = f"{lane.cards_home}/{total} {lane.state}".strip()
        lettering(home, 28, palette.PAPER).paste(image, left + 4, top - 2)
        detail = lettering(f"{counted(lane.moves, 'move')} · {lane.time}", 26, palette.PAPER)
        detail.paste(image, right - detail.image.width - 4, top)
    return encode_png(image)


def progress_bar(width: int, share: float, colour: palette.Colour) -> Sprite:
    height = 30
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), height / 2, palette.SHADE)
    if share:
        sketch.box((3, 3, max(height, width * share) - 3, height - 3), height / 2 - 3, colour)
    return sketch.sprite()
