"""The sheet holds every picture that the page shows, as one SVG of named symbols."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Concatenate, ParamSpec

from engine.cards import PACK
from engine.games import VARIANTS
from engine.variant import Marking
from render import cards
from render.svg import SCALE, Pen, SvgPen

P = ParamSpec("P")

SIZE = cards.Size(100, 140)
TIGHT_STRIP = 28
FAN_STEP = 46
"""These three agree with `page/layout.js`."""


def place_name(marking: Marking) -> str:
    return f"place-{marking.rank}-{marking.suit}"


def card_sheet() -> str:
    """A layer that several pictures share is written once."""
    layers: dict[str, int] = {}
    symbols, view = "", f"0 0 {SIZE.width * SCALE} {SIZE.height * SCALE}"
    for name, *drawings in _pictures():
        numbers = [layers.setdefault(markup, len(layers)) for markup in drawings]
        uses = "".join(f'<use href="#layer-{number}"/>' for number in numbers)
        symbols += f'<symbol id="{name}" viewBox="{view}">{uses}</symbol>'
    groups = "".join(f'<g id="layer-{number}">{markup}</g>' for markup, number in layers.items())
    root = 'svg xmlns="http://www.w3.org/2000/svg" aria-hidden="true"'
    return f"<{root}><defs>{groups}</defs>{symbols}</svg>"


def _layer(draw: Callable[Concatenate[Pen, P], None], *args: P.args, **kwargs: P.kwargs) -> str:
    draw(pen := SvgPen(), *args, **kwargs)
    return pen.markup


def _pictures() -> Iterator[tuple[str, ...]]:
    """Yield each picture's name, and then its layers."""
    paper = _layer(cards.draw_paper, SIZE)
    yield "back", paper, _layer(cards.draw_back, SIZE)
    yield "redeal", _layer(cards.draw_place, SIZE, Marking(), redeals=True)
    markings = (rules.marking(pile) for rules in VARIANTS.values() for pile in rules.piles)
    for marking in dict.fromkeys(markings):
        yield place_name(marking), _layer(cards.draw_place, SIZE, marking)
    for card, colours in product(PACK, (2, 4)):
        face = cards.face_of(card, four_colour=colours == 4)
        body = _layer(cards.draw_body, face, SIZE)
        for look, strip in (("face", SIZE.strip), ("tight", TIGHT_STRIP)):
            index = _layer(cards.draw_index, face, SIZE.width, strip)
            yield f"{look}-{card}-{colours}", paper, index, body
        yield f"fanned-{card}-{colours}", paper, _layer(cards.draw_side_index, face, SIZE, FAN_STEP)
