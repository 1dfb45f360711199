"""This module draws a game whose tableau is columns, side by side."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from PIL import Image

from engine.moves import (
    COLUMNS,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Area,
    Pile,
    pile_label,
)
from engine.piles import cards_in
from engine.position import Seen
from engine.variant import Variant
from render import cards, palette
from render.felt import felt
from render.frame import Frame
from render.layout import (
    LABEL_HEIGHT,
    MARGIN,
    READABLE,
    SIGN_HEIGHT,
    WIDTH,
    Layout,
    Spacing,
    layout_for,
)
from render.marks import IN_TALON, Mark, MarkKind, draw_mark
from render.piles import (
    draw_cascade,
    draw_grand_banner,
    draw_place,
    draw_stock,
    draw_top_cards,
    small_banner,
)
from render.sketch import Sketch, lettering
from render.sprite import plain
from render.talon import draw_talon


def draw_table(frame: Frame) -> Image.Image:
    layout = layout_for(frame.rules)
    if frame.seen.won:
        return _draw_win(frame, layout)
    image = _bare_table(frame.rules).copy()
    picked = next((mark for mark in frame.marks if mark.kind in IN_TALON), None)
    shows_talon = True
    if frame.banner:
        plaque = small_banner(*frame.banner)
        room = plaque.image.height + MARGIN
        # The columns make way for a banner. If they cannot and still be read, the talon does,
        # unless a card in it is marked: then the banner is left out.
        fits = _is_readable(frame.seen, replace(layout, foot=layout.foot + room))
        if fits or not picked:
            shows_talon = fits
            layout = replace(layout, foot=layout.foot + room if fits else room)
            plaque.paste(image, (WIDTH - plaque.image.width) / 2, layout.height - layout.foot)
    for pile in layout.spots:
        if pile.area is Area.COLUMN:
            _draw_column(image, frame, layout, pile)
        elif pile == STOCK:
            draw_stock(image, frame, layout)
        else:
            draw_top_cards(image, frame, layout, pile)
    for mark in frame.marks:
        if mark.kind not in IN_TALON:
            _draw_mark(image, frame, layout, mark)
    if shows_talon:
        draw_talon(image, frame.rules, frame.seen, picked, frame.four_colour)
    return image


def _is_readable(seen: Seen, layout: Layout) -> bool:
    columns = zip(seen.columns, seen.face_down, strict=True)
    return all(layout.spacing(down, len(held) - down).face_up >= READABLE for held, down in columns)


def _draw_win(frame: Frame, layout: Layout) -> Image.Image:
    image = felt(WIDTH, layout.height)
    homes, size = frame.rules.piles_in(Area.FOUNDATION), layout.spots[COLUMNS[0]].size
    thrown = (
        (cards_in(frame.rules, frame.seen, pile)[-1], layout.spots[pile]._replace(size=size))
        for pile in homes[-4:]
    )
    draw_cascade(image, frame, thrown)
    for pile in homes:
        draw_top_cards(image, frame, layout, pile)
    draw_grand_banner(image, frame)
    return image


@cache
def _bare_table(rules: Variant) -> Image.Image:
    """Draw the cloth, the piles' labels, and a tray that sets the foundations apart.

    The cloth has no pattern, which would add 2 kB to every frame.
    """
    layout = layout_for(rules)
    image = plain(WIDTH, layout.height, palette.FELT)
    left, top, _ = layout.spots[FOUNDATIONS[0]]
    _, y, size = layout.spots[rules.piles_in(Area.FOUNDATION)[-1]]
    tray = Sketch(WIDTH, y + size.height + 7)
    tray.box((left - 5, top - 6, WIDTH - 2, y + size.height + 7), 12, palette.SHADE)
    tray.sprite().paste(image, 0, 0)
    for pile, (x, y, size) in layout.spots.items():
        if pile.area in (Area.COLUMN, Area.CELL):
            label = lettering(pile_label(pile), 24, palette.PAPER)
            label.centre(image, x + size.width / 2, y - LABEL_HEIGHT / 2 + 2)
    return image


def _draw_column(image: Image.Image, frame: Frame, layout: Layout, pile: Pile) -> None:
    x, y, size = layout.spots[pile]
    column, down = frame.seen.columns[pile.slot], frame.seen.face_down[pile.slot]
    if not column:
        draw_place(image, frame.rules, layout, pile)
        return
    spacing, tops = _fan(frame, layout, pile)
    if down:
        cards.backs(size, down, spacing.face_down).paste(image, x, y)
    for card, (top, below) in zip(column[down:], pairwise(tops), strict=False):
        gap = below - top - spacing.face_up
        cards.covered(card, size, spacing.face_up, frame.four_colour, gap).paste(image, x, top)
    last = cards.face if tops[-1] + size.height <= layout.floor else cards.stub
    last(column[-1], size, frame.four_colour).paste(image, x, tops[-1])


def _fan(frame: Frame, layout: Layout, pile: Pile) -> tuple[Spacing, list[int]]:
    """Return a column's spacing and its face-up cards' tops. A cross gets room of its own."""
    down = frame.seen.face_down[pile.slot]
    up = len(frame.seen.columns[pile.slot]) - down
    crosses = (mark for mark in frame.marks if (mark.kind, mark.pile) == (MarkKind.REFUSED, pile))
    crossed = up - min(up, next((mark.size for mark in crosses), 1))
    gap = SIGN_HEIGHT if crossed < up - 1 else 0
    spacing = replace(layout, foot=layout.foot + gap).spacing(down, up)
    first = layout.spots[pile].y + down * spacing.face_down
    return spacing, [first + n * spacing.face_up + gap * (n > crossed) for n in range(up)]


def _draw_mark(image: Image.Image, frame: Frame, layout: Layout, mark: Mark) -> None:
    x, y, size = layout.spots[mark.pile]
    held, tops = len(cards_in(frame.rules, frame.seen, mark.pile)), [y]
    if mark.pile == WASTE:
        x += layout.fan_step * max(0, min(held, frame.rules.draw) - 1)
    elif mark.pile.area is Area.COLUMN and held:
        tops = _fan(frame, layout, mark.pile)[1][-mark.size :]
        y = tops[0] + 2 * (mark.size < held)  # This keeps it off the index of the card above.
    bottom = tops[-1] + (size.height if tops[-1] + size.height <= layout.floor else size.strip)
    is_buried = mark.kind is MarkKind.REFUSED and len(tops) > 1
    sign_top = tops[1] - SIGN_HEIGHT - 1 if is_buried else bottom
    draw_mark(image, mark.kind, (x, y, x + size.width, bottom), sign_top)
