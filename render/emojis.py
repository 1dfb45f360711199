"""The suits are drawn here as emojis, which Discord shows about 20 px wide."""

from engine.cards import Suit
from render import palette
from render.encoding import encode_png
from render.figures import draw_suit
from render.palette import suit_colour
from render.sketch import Sketch

SIZE = 128
_RIM, _RADIUS, _SIGN = 5, 24, 104


def suit_emoji(suit: Suit, *, four_colour: bool = False) -> bytes:
    """Draw a solid suit on a paper tile, so that no theme or button lies behind its colour."""
    sketch, colour = Sketch(SIZE, SIZE), suit_colour(suit, four_colour)
    if colour == palette.RED:  # At this size the cards' deep red looks black to a red-blind eye.
        colour = palette.ALARM
    sketch.box((0, 0, SIZE, SIZE), _RADIUS, palette.PAPER, palette.EDGE, _RIM)
    draw_suit(sketch, suit, (SIZE / 2, SIZE / 2), _SIGN, colour)
    return encode_png(sketch.picture())
