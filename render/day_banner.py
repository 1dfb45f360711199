"""This banner heads a day's post. It is given only words, so it cannot show a card of the deal."""

from functools import lru_cache

from PIL import Image

from engine.cards import Suit
from render import cards, palette
from render.encoding import encode_png
from render.felt import felt
from render.figures import draw_suit
from render.layout import WIDTH
from render.palette import Colour, suit_colour
from render.sketch import Sketch, fitted_height, text_width

HEIGHT = 200
_LEFT, _ROOM = 34, WIDTH - 310
_CARD = cards.Size(92, 128)
_FAN = (
    (Suit.SPADES, -222, 6, 17),
    (Suit.HEARTS, -176, -6, 6),
    (Suit.CLUBS, -130, -6, -6),
    (Suit.DIAMONDS, -84, 6, -17),
)
"""Each card has a suit, an offset from the middle of the right edge, and a tilt in degrees."""


@lru_cache(maxsize=64)  # Most servers share a day's words.
def day_banner(weekday: str, game: str, grade: str = "") -> bytes:
    """Draw the banner as a PNG. The words must already be translated."""
    image, sketch = felt(HEIGHT).convert("RGBA"), Sketch(WIDTH, HEIGHT)
    sketch.box((0, 0, WIDTH, HEIGHT), 0, None, palette.SHADE, 12)
    sketch.box((6, 6, WIDTH - 6, HEIGHT - 6), 12, None, palette.GOLD, 6)
    top = 54 if grade else 74
    _write(sketch, weekday, top, 38, palette.GOLD)
    _write(sketch, game, top + 56, 29, palette.PAPER)
    if grade:
        width = text_width(grade, 20, _ROOM - 36) + 36
        sketch.box((_LEFT, 140, _LEFT + width, 178), 19, palette.GOLD)
        sketch.text((_LEFT + width / 2, 159), grade, 20, palette.INK, width - 36)
    image.alpha_composite(sketch.picture())
    for suit, x, y, tilt in _FAN:
        card = _suit_card(suit).rotate(tilt, Image.Resampling.BICUBIC, expand=True)
        image.alpha_composite(card, (WIDTH + x - card.width // 2, (HEIGHT - card.height) // 2 + y))
    return encode_png(palette.to_palette(image))


def _write(sketch: Sketch, words: str, y: int, height: int, colour: Colour) -> None:
    height = fitted_height(words, height, _ROOM)
    width = text_width(words, height, _ROOM)
    sketch.text((_LEFT + width / 2, y), words, height, colour, width)


def _suit_card(suit: Suit) -> Image.Image:
    """Draw a card with no rank. Its clear margin keeps its edges smooth when it is tilted."""
    width, height = _CARD
    sketch, colour = Sketch(width + 4, height + 4), suit_colour(suit, False)
    sketch.box((2, 2, width + 2, height + 2), cards.RADIUS, palette.PAPER, palette.EDGE, 2)
    draw_suit(sketch, suit, (25, 27), 32, colour)
    if suit is _FAN[-1][0]:
        draw_suit(sketch, suit, (width / 2 + 6, height / 2 + 16), 58, colour)
    return sketch.picture()
