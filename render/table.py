"""The picture of a game."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

from PIL import Image

from engine.cards import RANK_LABELS, rank_of
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, STOCK, WASTE, Area, Line, Move, Pile
from engine.play import apply_line
from engine.position import Seen, cards_in
from engine.rules import Rules
from engine.stock import knows_stock
from engine.words import pile_label
from render import cards, palette
from render.felt import banner, felt
from render.layout import LABEL_HEIGHT, WIDTH, Layout, layout_for
from render.marks import Mark, MarkKind, draw_mark
from render.png import encode_png
from render.sketch import Sketch, lettering, tag


class Frame(NamedTuple):
    """All that a picture depends on."""

    rules: Rules
    seen: Seen
    marks: tuple[Mark, ...] = ()
    banner: tuple[str, str] | None = None
    four_colour: bool = False


def made(rules: Rules, move: Move) -> tuple[Mark, ...]:
    """Marks for the position after a move."""
    return (
        () if move == DRAW and not rules.draw else (Mark(MarkKind.MOVED, move.target, move.size),)
    )


def proposed(move: Move) -> tuple[Mark, ...]:
    """Marks for the position before a move."""
    source = Mark(MarkKind.FROM, move.source, move.size)
    return (source,) if move == DRAW else (source, Mark(MarkKind.TO, move.target))


def proposed_line(rules: Rules, seen: Seen, line: Line) -> tuple[Mark, ...]:
    """Marks for the position before one press: a move, or draws and a play from the stock."""
    draws = len(list(takewhile(lambda move: move == DRAW, line)))
    if not rules.redeals or draws in (0, len(line)) or not knows_stock(seen):
        return proposed(line[0])
    place = len(apply_line(rules, seen, line[:draws]).waste)
    return Mark(MarkKind.PICKED, STOCK, place), Mark(MarkKind.TO, line[draws].target)


def table_png(frame: Frame) -> bytes:
    return encode_png(draw_table(frame))


def draw_table(frame: Frame) -> Image.Image:
    layout = layout_for(frame.rules)
    won = frame.seen.won
    image = felt(WIDTH, layout.height) if won else _bare_table(frame.rules).copy()
    if won:
        _draw_cascade(image, frame, layout)
    for pile in layout.spots:
        if won and pile.area is not Area.FOUNDATION:
            continue
        if pile.area is Area.COLUMN:
            _draw_column(image, frame, layout, pile)
        elif pile == STOCK:
            _draw_stock(image, frame, layout)
        else:
            _draw_top_cards(image, frame, layout, pile)
    for mark in frame.marks:
        draw_mark(image, mark.kind, _box_around(frame, layout, mark))
    if frame.banner:
        plaque = banner(*frame.banner, grand=won)
        y = layout.height * 0.55 if won else layout.height - 62
        plaque.centre(image, WIDTH / 2, y)
    return image


@cache
def _bare_table(rules: Rules) -> Image.Image:
    """The cloth, the piles' labels, and a tray that tells the foundations from other piles."""
    layout = layout_for(rules)
    image = felt(WIDTH, layout.height)
    x, y, size = layout.spots[FOUNDATIONS[0]]
    tray = Sketch(WIDTH, y + size.height + 7)
    tray.box((x - 5, y - 6, WIDTH - 3, y + size.height + 7), 12, palette.SHADE)
    tray.sprite().paste(image, 0, 0)
    for pile, (x, y, size) in layout.spots.items():
        if pile.area in (Area.COLUMN, Area.CELL):
            label = lettering(pile_label(pile), 24, palette.PAPER)
            label.centre(image, x + size.width / 2, y - LABEL_HEIGHT / 2 + 2)
    return image


def _draw_cascade(image: Image.Image, frame: Frame, layout: Layout) -> None:
    """The top cards spring off the foundations and bounce away, leaving trails."""
    for throw, pile in enumerate(FOUNDATIONS[len(frame.seen.foundations) - 4 :][:4]):
        left, top, size = layout.spots[pile]
        face = cards.face(cards_in(frame.rules, frame.seen, pile)[-1], size, frame.four_colour)
        x, y, fall, floor = left, float(top), 0.0, layout.height - size.height
        while x > -size.width:
            face.paste(image, x, y)
            x, y, fall = x - (26, 15, 21, 10)[throw], min(y + fall, floor), fall + 7
            if y == floor:
                fall *= -0.75


def _draw_stock(image: Image.Image, frame: Frame, layout: Layout) -> None:
    x, y, size = layout.spots[STOCK]
    if frame.seen.stock:
        cards.back(size).paste(image, x, y)
        count = tag(str(len(frame.seen.stock)), 26, palette.NAVY, palette.PAPER)
        count.centre(image, x + size.width / 2, y + size.height / 2)
    elif frame.rules.redeals and frame.seen.waste:
        cards.redeal_arrow(size).paste(image, x, y)
    else:
        cards.place(size).paste(image, x, y)


def _draw_top_cards(image: Image.Image, frame: Frame, layout: Layout, pile: Pile) -> None:
    rules, (x, y, size) = frame.rules, layout.spots[pile]
    shown = cards_in(rules, frame.seen, pile)[-rules.draw if pile == WASTE else -1 :]
    for card in shown[:-1]:
        cards.fanned(card, size, layout.fan_step, frame.four_colour).paste(image, x, y)
        x += layout.fan_step
    if shown:
        cards.face(shown[-1], size, frame.four_colour).paste(image, x, y)
    elif pile.area is Area.FOUNDATION:
        first = RANK_LABELS[rank_of(rules.foundation_runs[pile.slot][0])]
        text = "" if rules.foundations.whole_runs else first
        cards.place(size, text, rules.foundation_suits[pile.slot]).paste(image, x, y)
    else:
        cards.place(size).paste(image, x, y)


def _draw_column(image: Image.Image, frame: Frame, layout: Layout, pile: Pile) -> None:
    x, y, size = layout.spots[pile]
    column, down = frame.seen.columns[pile.slot], frame.seen.face_down[pile.slot]
    if not column:
        rank = frame.rules.tableau.space_rank
        cards.place(size, "" if rank is None else RANK_LABELS[rank]).paste(image, x, y)
        return
    spacing = layout.spacing(down, len(column) - down)
    for _ in range(down):
        cards.back(size, spacing.face_down + cards.RADIUS).paste(image, x, y)
        y += spacing.face_down
    for card in column[down:-1]:
        cards.covered(card, size, spacing.face_up, frame.four_colour).paste(image, x, y)
        y += spacing.face_up
    cards.face(column[-1], size, frame.four_colour).paste(image, x, y)


def _box_around(frame: Frame, layout: Layout, mark: Mark) -> tuple[int, int, int, int]:
    x, y, size = layout.spots[mark.pile]
    held, last = len(cards_in(frame.rules, frame.seen, mark.pile)), y
    if mark.pile == WASTE:
        x += layout.fan_step * max(0, min(held, frame.rules.draw) - 1)
    elif mark.pile in COLUMNS and held:
        down = frame.seen.face_down[mark.pile.slot]
        spacing = layout.spacing(down, held - down)
        last += down * spacing.face_down + (held - down - 1) * spacing.face_up
        y = last - (min(mark.size, held - down) - 1) * spacing.face_up
    return x, y, x + size.width, last + size.height
