"""The picture of a game."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise, takewhile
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
from render.png import MAX_BYTES, encode_png
from render.sketch import Sketch, lettering, tag
from render.sprite import plain
from render.talon import draw_talon

BYTES_BY_DECKS = {1: MAX_BYTES, 2: 50_000}

_small_banner = lru_cache(maxsize=4)(banner)
"""These repeat. A win's takes 400 kB and no other game has the same one, so it is not kept."""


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
    return encode_png(draw_table(frame), BYTES_BY_DECKS[frame.rules.decks])


def draw_table(frame: Frame) -> Image.Image:
    layout = layout_for(frame.rules)
    if frame.seen.won:
        return _draw_win(frame, layout)
    image = _bare_table(frame.rules).copy()
    picked = next((mark for mark in frame.marks if mark.kind in IN_TALON), None)
    shows_talon = True
    if frame.banner:
        plaque = _small_banner(*frame.banner)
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
            _draw_stock(image, frame, layout)
        else:
            _draw_top_cards(image, frame, layout, pile)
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
    _draw_cascade(image, frame, layout)
    for pile in FOUNDATIONS[: len(frame.seen.foundations)]:
        _draw_top_cards(image, frame, layout, pile)
    if frame.banner:
        banner(*frame.banner, grand=True).centre(image, WIDTH / 2, layout.height * 0.55)
    return image


@cache
def _bare_table(rules: Rules) -> Image.Image:
    """The cloth, the piles' labels, and a tray that tells the foundations from other piles.

    The cloth has no pattern, which would add 2 kB to every frame.
    """
    layout = layout_for(rules)
    image = plain(WIDTH, layout.height, palette.FELT)
    left, top, _ = layout.spots[FOUNDATIONS[0]]
    _, y, size = layout.spots[FOUNDATIONS[len(rules.foundation_suits) - 1]]
    tray = Sketch(WIDTH, y + size.height + 7)
    tray.box((left - 5, top - 6, WIDTH - 2, y + size.height + 7), 12, palette.SHADE)
    tray.sprite().paste(image, 0, 0)
    for pile, (x, y, size) in layout.spots.items():
        if pile.area in (Area.COLUMN, Area.CELL):
            label = lettering(pile_label(pile), 24, palette.PAPER)
            label.centre(image, x + size.width / 2, y - LABEL_HEIGHT / 2 + 2)
    return image


def _draw_cascade(image: Image.Image, frame: Frame, layout: Layout) -> None:
    """The top cards spring off the foundations and bounce away, leaving trails."""
    for throw, pile in enumerate(FOUNDATIONS[len(frame.seen.foundations) - 4 :][:4]):
        (left, top, _), size = layout.spots[pile], layout.spots[COLUMNS[0]].size
        face = cards.face(cards_in(frame.rules, frame.seen, pile)[-1], size, frame.four_colour)
        x, y, fall, floor = left, float(top), 0.0, layout.height - size.height
        while x > -size.width:
            face.paste(image, x, y)
            x, y, fall = x - (26, 17, 21, 13)[throw], min(y + fall, floor), fall + 7
            if y == floor:
                fall *= -0.75


def _draw_stock(image: Image.Image, frame: Frame, layout: Layout) -> None:
    x, y, size = layout.spots[STOCK]
    if frame.seen.stock:
        cards.back(size).paste(image, x, y)
        count = tag(
            str(len(frame.seen.stock)), 26 if size.height > 60 else 22, palette.NAVY, palette.PAPER
        )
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
    spacing, tops = _fan(frame, layout, pile)
    if down:
        cards.backs(size, down, spacing.face_down).paste(image, x, y)
    for card, (top, below) in zip(column[down:], pairwise(tops), strict=False):
        gap = below - top - spacing.face_up
        cards.covered(card, size, spacing.face_up, frame.four_colour, gap).paste(image, x, top)
    last = cards.face if tops[-1] + size.height <= layout.floor else cards.stub
    last(column[-1], size, frame.four_colour).paste(image, x, tops[-1])


def _fan(frame: Frame, layout: Layout, pile: Pile) -> tuple[Spacing, list[int]]:
    """A column's spacing, and each face-up card's top. A buried card gets room for its cross."""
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
    elif mark.pile in COLUMNS and held:
        tops = _fan(frame, layout, mark.pile)[1][-mark.size :]
        y = tops[0] + 2 * (mark.size < held)  # Off the index of the card above.
    bottom = tops[-1] + (size.height if tops[-1] + size.height <= layout.floor else size.strip)
    is_buried = mark.kind is MarkKind.REFUSED and len(tops) > 1
    sign_top = tops[1] - SIGN_HEIGHT - 1 if is_buried else bottom
    draw_mark(image, mark.kind, (x, y, x + size.width, bottom), sign_top)
