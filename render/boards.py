"""This module draws standings. The message has the names too, since it can show any script."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from engine.cards import Cards
from engine.message import Say, _
from engine.variant import Marking
from render import cards, palette
from render.encoding import encode_png
from render.felt import felt
from render.layout import WIDTH
from render.sketch import Sketch, Sprite, drawable, lettering, tag

MEDALS = (palette.GOLD, palette.SILVER, palette.BRONZE)
_LANE = 160
_TOP_CARD = cards.Size(72, 52)
_NO_CARD = cards.Size(72, _TOP_CARD.strip + cards.SHADOW)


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
    image = felt(_LANE * max(1, len(lanes)) + 12)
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
    lettering(lane.name, 30, palette.PAPER, 380).paste(image, left + 58, top)
    score = lettering(lane.state or f"{lane.cards_home}/{total}", 30, palette.GOLD, 300)
    score.align_right(image, right, top)
    for slot, card in enumerate(lane.foundations):
        at = left + slot * (_TOP_CARD.width + 6), top + 66
        if card:
            cards.stub(cards.face_of(card[0]), _TOP_CARD).paste(image, *at)
        else:
            cards.place(_NO_CARD, Marking()).paste(image, *at)
    if lane.face_down is not None:
        lettering(str(lane.face_down), 28, palette.PAPER).align_right(image, right, top + 57)
        cards.back(cards.Size(36, 46)).paste(image, right - 90, top + 61)
    progress_bar(right - left, lane.cards_home / total, colour).paste(image, left, top + 116)


def progress_bar(width: int, share: float, colour: palette.Colour) -> Sprite:
    height = 30
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), height / 2, palette.SHADE)
    if share:
        sketch.box((3, 3, max(height, width * share) - 3, height - 3), height / 2 - 3, colour)
    return sketch.sprite()
