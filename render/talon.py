"""The talon is the row of small cards at the table's foot: the seen stock, or the waste's top."""

from PIL import Image

from engine.cards import Card
from engine.position import Seen
from engine.stock import knows_stock, stock_stops
from engine.variant import Variant
from render import cards, palette
from render.layout import MARGIN, SIGN_HEIGHT, WIDTH, layout_for
from render.marks import Mark, MarkKind, sign
from render.sketch import tag

WASTE_SHOWN = 16
_PITCHES = (43, 32)
"""The row takes the widest of these pitches that fits. Each needs its own sprites."""
_RAISE = 10
_COUNT_WIDTH = 84


def shown_cards(rules: Variant, seen: Seen) -> list[tuple[Card, bool]]:
    """List the row's cards as they are drawn, and whether each can be played or drawn to."""
    if rules.redeals and knows_stock(seen):
        row = seen.waste + seen.stock
        stops = {turned for turned, _ in stock_stops(rules, seen)}
    elif rules.passes > 1:
        row = seen.waste + seen.upcard + (seen.stock if seen.stock_seen else b"")
        stops = {len(seen.waste), len(seen.waste + seen.upcard)}
    else:
        row = seen.waste if rules.redeals else seen.waste[-WASTE_SHOWN:]
        stops = {len(row)}
    return [(card, place in stops) for place, card in enumerate(row, 1)]


def draw_talon(
    image: Image.Image, rules: Variant, seen: Seen, picked: Mark | None, four_colour: bool
) -> None:
    """Cards in reach are bright and raised, and a line runs under those that lie in the waste."""
    if not (row := shown_cards(rules, seen)):
        return
    height = layout_for(rules).foot
    top, left = image.height - height, MARGIN + 6
    palette.fill(image, 0, top, WIDTH, height, palette.SHADE)
    comes_round = rules.redeals or rules.passes > 1
    if not comes_round:
        count = tag(str(len(seen.waste)), 26, palette.NAVY, palette.PAPER)
        count.centre(image, _COUNT_WIDTH / 2 + 4, top + height / 2)
        left = _COUNT_WIDTH + 8
    room = WIDTH - left - MARGIN
    pitch = next((pitch for pitch in _PITCHES if pitch * len(row) <= room), room // len(row))
    size = cards.Size(pitch - 2, height - _RAISE - 16)
    for place, (card, reachable) in enumerate(row, 1):
        x = left + (place - 1) * pitch
        paper, y = (palette.PAPER, top + 6) if reachable else (palette.DIMMED, top + 6 + _RAISE)
        if picked and place == picked.size:
            paper = palette.CYAN if picked.kind is MarkKind.PICKED else paper
            sign(picked.kind).centre(image, x + size.width / 2, y - SIGN_HEIGHT / 2)
        cards.miniature(cards.face_of(card, four_colour), size, paper).paste(image, x, y)
    if comes_round and seen.waste:
        palette.fill(image, left, image.height - 7, len(seen.waste) * pitch - 2, 4, palette.CHALK)
