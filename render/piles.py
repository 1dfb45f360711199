"""This module draws what every table has: the stock, piles that show their top, and a win."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from engine.cards import RANK_LABELS, Card
from engine.moves import (
    STOCK,
    WASTE,
    Pile,
)
from engine.piles import cards_in
from engine.variant import Variant
from render import cards, palette
from render.felt import banner
from render.frame import Frame
from render.layout import (
    WIDTH,
    Layout,
    Spot,
)
from render.sketch import tag

small_banner = lru_cache(maxsize=4)(banner)
"""These repeat. A win's takes 400 kB and no other game has the same one, so it is not kept."""


def draw_stock(image: Image.Image, frame: Frame, layout: Layout) -> None:
    x, y, size = layout.spots[STOCK]
    if frame.seen.stock:
        cards.back(size).paste(image, x, y)
        count = tag(
            str(len(frame.seen.stock)), 26 if size.height > 60 else 22, palette.NAVY, palette.PAPER
        )
        count.centre(image, x + size.width / 2, y + size.height / 2)
    elif not frame.seen.upcard and frame.rules.can_draw(frame.seen):
        cards.redeal_arrow(size).paste(image, x, y)
    else:
        cards.place(size).paste(image, x, y)


def draw_top_cards(image: Image.Image, frame: Frame, layout: Layout, pile: Pile) -> None:
    rules, (x, y, size) = frame.rules, layout.spots[pile]
    shown = cards_in(rules, frame.seen, pile)[-rules.draw if pile == WASTE else -1 :]
    for card in shown[:-1]:
        cards.fanned(card, size, layout.fan_step, frame.four_colour).paste(image, x, y)
        x += layout.fan_step
    if shown:
        cards.face(shown[-1], size, frame.four_colour).paste(image, x, y)
    else:
        draw_place(image, rules, layout, pile)


def draw_place(image: Image.Image, rules: Variant, layout: Layout, pile: Pile) -> None:
    """Draw an empty pile, marked with what it takes."""
    (x, y, size), (rank, suit) = layout.spots[pile], rules.marking(pile)
    cards.place(size, "" if rank is None else RANK_LABELS[rank], suit).paste(image, x, y)


def draw_cascade(image: Image.Image, frame: Frame, thrown: Iterable[tuple[Card, Spot]]) -> None:
    """Up to four cards spring from their spots and bounce away, leaving trails."""
    for pace, (card, (x, top, size)) in zip((26, 17, 21, 13), thrown, strict=False):
        face = cards.face(card, size, frame.four_colour)
        y, fall, floor = float(top), 0.0, image.height - size.height
        while x > -size.width:
            face.paste(image, x, y)
            x, y, fall = x - pace, min(y + fall, floor), fall + 7
            if y == floor:
                fall *= -0.75


def draw_grand_banner(image: Image.Image, frame: Frame) -> None:
    if frame.banner:
        banner(*frame.banner, grand=True).centre(image, WIDTH / 2, image.height * 0.55)
