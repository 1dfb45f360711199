"""This module draws a game whose tableau is a spread of overlapping cards."""

from PIL import Image

from engine.moves import DISCARDS, STOCK, UPCARD, WASTE, Area, Pile
from render import cards, palette
from render.felt import felt
from render.frame import Frame
from render.layout import MARGIN, WIDTH, Layout, Spot, layout_for
from render.marks import draw_mark
from render.piles import draw_cascade, draw_grand_banner, draw_stock, draw_top_cards, small_banner
from render.sketch import tag
from render.sprite import plain
from render.talon import draw_talon


def draw_table(frame: Frame) -> Image.Image:
    rules, seen, layout = frame.rules, frame.seen, layout_for(frame.rules)
    if seen.won:
        return _draw_win(frame, layout)
    image = plain(WIDTH, layout.height, palette.FELT)
    draw_stock(image, frame, layout)
    for pile in (*rules.piles_in(Area.UPCARD), WASTE):
        draw_top_cards(image, frame, layout, pile)
    if seen.discards:
        x, y, size = layout.spots[DISCARDS]
        cards.shaded(seen.discards[-1], size, frame.four_colour).paste(image, x, y)
    _draw_counters(image, frame, layout)
    free = rules.open_piles(seen)
    for pile in rules.piles_in(Area.COLUMN):
        _draw_card(image, frame, layout.spots[pile], pile, is_free=pile in free)
    for mark in frame.marks:
        x, y, size = layout.spots[UPCARD if mark.pile == STOCK and seen.upcard else mark.pile]
        draw_mark(image, mark.kind, (x, y, x + size.width, y + size.height), y + size.height)
    if frame.banner:
        plaque = small_banner(*frame.banner)
        plaque.paste(image, (WIDTH - plaque.image.width) / 2, layout.height - layout.foot)
    else:
        draw_talon(image, rules, seen, None, frame.four_colour)
    return image


def _draw_card(image: Image.Image, frame: Frame, spot: Spot, pile: Pile, *, is_free: bool) -> None:
    """Covered cards are in shade, so that the free ones stand out."""
    x, y, size = spot
    for card in frame.seen.columns[pile.slot]:
        if frame.seen.face_down[pile.slot]:
            cards.back(size).paste(image, x, y)
        else:
            sprite_of = cards.face if is_free else cards.shaded
            sprite_of(card, size, frame.four_colour).paste(image, x, y)


def _draw_counters(image: Image.Image, frame: Frame, layout: Layout) -> None:
    """Draw the pass under the stock, and the run under way beside the waste."""
    if (passes := frame.rules.passes) > 1:
        x, y, size = layout.spots[STOCK]
        count = tag(f"{frame.seen.passes_done + 1}/{passes}", 24, palette.PAPER, palette.SHADE)
        count.centre(image, x + size.width / 2, y + size.height + 3 * MARGIN)
    if (run := frame.seen.streak.current) > 1:
        x, y, size = layout.spots[WASTE]
        count = tag(f"×{run}", 40, palette.GOLD, palette.SHADE)
        count.paste(image, x + size.width + 2 * MARGIN, y + (size.height - count.image.height) / 2)


def _draw_win(frame: Frame, layout: Layout) -> Image.Image:
    image, size = felt(WIDTH, layout.height), layout.spots[WASTE].size
    spots = [Spot(WIDTH - n * (size.width + MARGIN), MARGIN, size) for n in (4, 3, 2, 1)]
    thrown = list(zip((frame.seen.discards or frame.seen.waste)[-4:], spots, strict=False))
    draw_cascade(image, frame, thrown)
    for card, (x, y, _) in thrown:
        cards.face(card, size, frame.four_colour).paste(image, x, y)
    draw_grand_banner(image, frame)
    return image
