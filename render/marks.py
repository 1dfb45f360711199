"""Marks are outlines that point at cards. Each has a sign too, so colour never speaks alone."""

from enum import StrEnum
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from PIL import Image

from engine.moves import DISCARDS, DRAW, STOCK, Area, Line, Move, Pile
from engine.play import apply_line
from engine.position import Seen
from engine.stock import knows_stock
from engine.variant import Variant
from render import palette
from render.cards import RADIUS
from render.layout import SIGN_HEIGHT
from render.sketch import Sketch, Sprite

_THICKNESS = 5
_CAP = RADIUS + 2 * _THICKNESS


class MarkKind(StrEnum):
    MOVED = "moved"
    FROM = "from"
    TO = "to"
    REFUSED = "refused"
    PICKED = "picked"
    """This marks a card of the seen stock. Its size is that card's place, from the waste's foot."""
    TRAPPED = "trapped"
    """This marks a card of the seen stock that cannot be got at, and is sized like `PICKED`."""


class Mark(NamedTuple):
    kind: MarkKind
    pile: Pile
    size: int = 1
    """In a column, it counts cards from the end. A cross lies on the first of those."""


_COLOURS = dict.fromkeys(MarkKind, palette.CYAN) | {
    MarkKind.MOVED: palette.GOLD,
    MarkKind.REFUSED: palette.ALARM,
    MarkKind.TRAPPED: palette.ALARM,
}
IN_TALON = (MarkKind.PICKED, MarkKind.TRAPPED)


def made(rules: Variant, move: Move) -> tuple[Mark, ...]:
    """Return the marks for the position after a move."""
    if move != DRAW:
        landed = DISCARDS if move.target in rules.lifts(move) else move.target
        return (Mark(MarkKind.MOVED, landed, move.size),)
    shows_next = (*rules.piles_in(Area.UPCARD), *rules.piles_in(Area.WASTE))
    return tuple(Mark(MarkKind.MOVED, pile) for pile in shows_next[:1])


def proposed(move: Move) -> tuple[Mark, ...]:
    """Return the marks for the position before a move."""
    source = Mark(MarkKind.FROM, move.source, move.size)
    return (source,) if move == DRAW else (source, Mark(MarkKind.TO, move.target))


def proposed_line(rules: Variant, seen: Seen, line: Line) -> tuple[Mark, ...]:
    """Return the marks for the position before a move, or draws and a play from the stock."""
    draws = len(list(takewhile(lambda move: move == DRAW, line)))
    if not rules.redeals or draws in (0, len(line)) or not knows_stock(seen):
        return proposed(line[0])
    place = len(apply_line(rules, seen, line[:draws]).waste)
    return Mark(MarkKind.PICKED, STOCK, place), Mark(MarkKind.TO, line[draws].target)


def draw_mark(
    image: Image.Image, kind: MarkKind, box: tuple[int, int, int, int], sign_top: int
) -> None:
    """Outline a box, and put the kind's sign below it, or in a gap that the cards leave for it.

    One sprite's ends and a stretched middle serve for any height.
    """
    grow = _THICKNESS - 1
    left, top, right, bottom = box[0] - grow, box[1] - grow, box[2] + grow, box[3] + grow
    head, foot = _ends(kind, right - left)
    head.paste(image, left, top)
    foot.paste(image, left, bottom - _CAP)
    for x in (left, right - _THICKNESS):
        palette.fill(image, x, top + _CAP, _THICKNESS, bottom - top - 2 * _CAP, _COLOURS[kind])
    if kind is not MarkKind.MOVED:
        middle = (left + right) / 2, sign_top + SIGN_HEIGHT / 2
        sign(kind, hangs=sign_top == box[3]).centre(image, *middle)


@cache
def _ends(kind: MarkKind, width: int) -> tuple[Sprite, Sprite]:
    head, foot = Sketch(width, _CAP), Sketch(width, _CAP)
    for sketch, top in ((head, 0), (foot, -2 * _CAP)):
        sketch.box((0, top, width, top + 3 * _CAP), RADIUS + 4, None, _COLOURS[kind], _THICKNESS)
    return head.sprite(), foot.sprite()


@cache
def sign(kind: MarkKind, hangs: bool = False) -> Sprite:
    sketch = Sketch(44, SIGN_HEIGHT)
    # A corner that lies outside the sketch comes out square.
    top, bottom = -12 * hangs, SIGN_HEIGHT + 12 * (kind in IN_TALON)
    sketch.box((0, top, 44, bottom), 12, _COLOURS[kind])
    if kind in (MarkKind.REFUSED, MarkKind.TRAPPED):
        sketch.line(((14, 6), (30, 22)), palette.PAPER, 5)
        sketch.line(((30, 6), (14, 22)), palette.PAPER, 5)
    elif kind in (MarkKind.FROM, MarkKind.PICKED):
        arrow = ((22, 2), (34, 15), (26, 15), (26, 25), (18, 25), (18, 15), (10, 15))
        sketch.polygon(arrow, palette.INK)
    else:
        for radius, colour in ((12, palette.INK), (8, palette.CYAN), (4.5, palette.INK)):
            sketch.disc((22, 13.5), radius, colour)
    return sketch.sprite(palette.FELT if hangs or kind in IN_TALON else palette.PAPER)
