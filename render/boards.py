"""This module draws standings. The message has the names too, since it can show any script."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from engine.cards import Cards
from engine.message import Say, _
from render import cards, palette
from render.felt import felt
from render.layout import WIDTH
from render.png import encode_png
from render.sketch import Sketch, drawable, lettering, tag, text_width
from render.sprite import Sprite

MEDALS = (palette.GOLD, palette.SILVER, palette.BRONZE)
_LANE = 160
_TOP_CARD = cards.Size(72, 52)


class Lane(NamedTuple):
    cards_home: int
    moves: int
    time: str
    state: str = ""
    name: str = ""
    foundations: Sequence[Cards] = ()
    """Each holds its top card, if it has one."""
    face_down: int | None = None
    """It is None in a game that deals every card face up."""


def race_png(lanes: Sequence[Lane], total: int, say: Say = str) -> bytes:
    """Draw each racer's foundations, face-down cards and bar of cards home, in order of place."""
    image = felt(WIDTH, _LANE * max(1, len(lanes)) + 12)
    for index, lane in enumerate(lanes):
        named = lane._replace(name=racer_name(lane.name, index + 1, say))
        _draw_lane(image, 8 + index * _LANE, index + 1, named, total)
    return encode_png(image)


def racer_name(name: str, place: int, say: Say) -> str:
    """A name that the font lacks gives way to its number in the message's list."""
    return drawable(name) or say(_("Player {number}", number=place))


def _draw_lane(image: Image.Image, top: int, place: int, lane: Lane, total: int) -> None:
    left, right = 20, WIDTH - 20
    is_medal = lane.cards_home == total and place <= len(MEDALS)
    colour = MEDALS[place - 1] if is_medal else palette.CHALK
    tag(str(place), 28, palette.SHADE, colour).centre(image, left + 23, top + 30)
    fitted(lane.name, 30, palette.PAPER, 380).paste(image, left + 58, top)
    score = fitted(lane.state or f"{lane.cards_home}/{total}", 30, palette.GOLD, 300)
    score.paste(image, right - score.image.width, top)
    for slot, card in enumerate(lane.foundations):
        sprite = cards.stub(card[0], _TOP_CARD, False) if card else _empty_foundation()
        sprite.paste(image, left + slot * (_TOP_CARD.width + 6), top + 66)
    if lane.face_down is not None:
        count = lettering(str(lane.face_down), 28, palette.PAPER)
        count.paste(image, right - count.image.width, top + 57)
        cards.back(cards.Size(36, 46)).paste(image, right - 90, top + 61)
    progress_bar(right - left, lane.cards_home / total, colour).paste(image, left, top + 116)


@cache
def _empty_foundation() -> Sprite:
    box = 0, 0, _TOP_CARD.width, _TOP_CARD.strip + cards.SHADOW
    sketch = Sketch(*box[2:])
    sketch.box(box, cards.RADIUS, palette.FELT_DARK)
    return sketch.sprite()


@lru_cache(maxsize=64)
def fitted(text: str, height: int, colour: palette.Colour, room: int) -> Sprite:
    """Draw lettering, and narrow it if it would not fit."""
    width = min(text_width(text, height), room) + 2
    sketch = Sketch(width, height * 2)
    sketch.text((width / 2, height), text, height, colour, room)
    return sketch.sprite()


def progress_bar(width: int, share: float, colour: palette.Colour) -> Sprite:
    height = 30
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), height / 2, palette.SHADE)
    if share:
        sketch.box((3, 3, max(height, width * share) - 3, height - 3), height / 2 - 3, colour)
    return sketch.sprite()
