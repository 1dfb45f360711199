"""The sheet holds every picture that the page shows, as one SVG of named symbols."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TypeAlias

from engine.cards import PACK, RANK_LABELS, suit_of
from engine.games import VARIANTS
from engine.moves import Pile
from engine.variant import Variant
from render import cards
from render.sketch import Pen
from render.suits import suit_colour
from render.svg import SCALE, SvgPen
from web.shape import piles_of

Layer: TypeAlias = Callable[[Pen], None]

SIZE = cards.Size(100, 140)
TIGHT_STRIP = 28
FAN_STEP = 46
"""These three agree with `page/layout.js`."""


def place_name(rules: Variant, pile: Pile) -> str:
    return "place-{}-{}".format(*_marks_of(rules, pile))


def _marks_of(rules: Variant, pile: Pile) -> tuple[str, int | None]:
    """Return the rank and suit that an empty pile takes."""
    rank, suit = rules.marking(pile)
    return "" if rank is None else RANK_LABELS[rank], None if suit is None else int(suit)


def card_sheet() -> str:
    """A layer that several pictures share is written once."""
    layers: dict[str, int] = {}
    symbols = []
    for name, drawings in dict(_pictures()).items():
        numbers = [layers.setdefault(_markup(draw), len(layers)) for draw in drawings]
        uses = "".join(f'<use href="#layer-{number}"/>' for number in numbers)
        view = f"0 0 {SIZE.width * SCALE} {SIZE.height * SCALE}"
        symbols.append(f'<symbol id="{name}" viewBox="{view}">{uses}</symbol>')
    groups = "".join(f'<g id="layer-{number}">{markup}</g>' for markup, number in layers.items())
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" aria-hidden="true">'
        f"<defs>{groups}</defs>{''.join(symbols)}</svg>"
    )


def _markup(draw: Layer) -> str:
    pen = SvgPen()
    draw(pen)
    return pen.markup


def _pictures() -> Iterator[tuple[str, list[Layer]]]:
    paper = partial(cards.draw_paper, size=SIZE)
    yield "back", [paper, partial(cards.draw_back, size=SIZE)]
    yield "redeal", [partial(cards.draw_redeal_arrow, size=SIZE)]
    for rules in VARIANTS.values():
        for pile in piles_of(rules):
            text, suit = _marks_of(rules, pile)
            place = partial(cards.draw_place, size=SIZE, text=text, suit=suit)
            yield place_name(rules, pile), [place]
    for card, colours in product(PACK, (2, 4)):
        colour = suit_colour(suit_of(card), four_colour=colours == 4)
        index = partial(cards.draw_index, card=card, width=SIZE.width, colour=colour)
        body = partial(cards.draw_body, card=card, size=SIZE, colour=colour)
        side = partial(cards.draw_side_index, card=card, size=SIZE, shown=FAN_STEP, colour=colour)
        yield f"face-{card}-{colours}", [paper, partial(index, strip=SIZE.strip), body]
        yield f"tight-{card}-{colours}", [paper, partial(index, strip=TIGHT_STRIP), body]
        yield f"fanned-{card}-{colours}", [paper, side]
