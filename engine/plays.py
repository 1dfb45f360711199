"""A *play* is any move except a turn of a stock that goes round without limit."""

from engine.moves import DRAW, Line
from engine.variant import Variant


def plays_are_moves(rules: Variant) -> bool:
    return not rules.redeals


def count_plays(rules: Variant, line: Line) -> int:
    return len(line) if plays_are_moves(rules) else len(line) - line.count(DRAW)
