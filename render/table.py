"""This module draws a game, and says which cards a move marks."""

from itertools import takewhile

from PIL import Image

from engine.moves import (
    DISCARDS,
    DRAW,
    STOCK,
    Area,
    Line,
    Move,
)
from engine.play import apply_line
from engine.position import Seen
from engine.stock import knows_stock
from engine.variant import Variant
from render import columns, spread
from render.frame import Frame
from render.marks import Mark, MarkKind
from render.png import MAX_BYTES, encode_png

BYTES_BY_DECKS = {1: MAX_BYTES, 2: 50_000}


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


def table_png(frame: Frame) -> bytes:
    return encode_png(draw_table(frame), BYTES_BY_DECKS[frame.rules.decks])


def draw_table(frame: Frame) -> Image.Image:
    return spread.draw_table(frame) if frame.rules.places else columns.draw_table(frame)
