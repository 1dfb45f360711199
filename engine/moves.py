"""Piles and moves are values, and tokens such as `t5>t2x3` spell them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from engine.message import Message, _


class Area(StrEnum):
    STOCK = "s"
    WASTE = "w"
    COLUMN = "t"
    """A pile of the tableau is a column or, in a spread, the place of one card."""
    CELL = "c"
    FOUNDATION = "f"
    UPCARD = "u"
    """In some games the stock's top card lies face up, and plays."""
    DISCARDS = "x"


_LONE_PILES = (Area.STOCK, Area.WASTE, Area.UPCARD, Area.DISCARDS)


class Pile(NamedTuple):
    area: Area
    slot: int = 0

    def __str__(self) -> str:
        area, slot = self
        return str(area) if area in _LONE_PILES else f"{area}{slot + 1}"


class Move(NamedTuple):
    """Cards are laid on a pile. Where cards go in pairs, one is laid on the other and both go."""

    source: Pile
    target: Pile
    size: int = 1

    def __str__(self) -> str:
        if self == DRAW:
            return "d"
        return f"{self.source}>{self.target}" + (f"x{self.size}" if self.size > 1 else "")


Line: TypeAlias = tuple[Move, ...]

STOCK = Pile(Area.STOCK)
WASTE = Pile(Area.WASTE)
UPCARD = Pile(Area.UPCARD)
DISCARDS = Pile(Area.DISCARDS)
COLUMNS = tuple(Pile(Area.COLUMN, slot) for slot in range(52))
CELLS = tuple(Pile(Area.CELL, slot) for slot in range(4))
FOUNDATIONS = tuple(Pile(Area.FOUNDATION, slot) for slot in range(8))
DRAW = Move(STOCK, WASTE)

CELL_LETTERS = "ABCD"
_LABELS_AND_NAMES = {
    Area.STOCK: (_("Stock"), _("the stock")),
    Area.UPCARD: (_("Stock"), _("the stock's top card")),
    Area.WASTE: (_("Waste"), _("the waste")),
    Area.FOUNDATION: (_("Home"), _("home")),
    Area.DISCARDS: (_("Discards"), _("the discards")),
}

_PILE = "[wux]|[tcf][1-9][0-9]?"
_MOVE = re.compile(f"({_PILE})>({_PILE})(?:x([1-9][0-9]?))?")


def takes_back(move: Move) -> bool:
    return move.source.area is Area.FOUNDATION


def parse_pile(token: str) -> Pile:
    if not re.fullmatch(_PILE, token):
        raise ValueError(f"{token[:20]!r} is not a pile; write piles like w, t3, c1 or f2")
    return Pile(Area(token[0]), int(token[1:] or 1) - 1)


@lru_cache(maxsize=4096)
def parse_move(token: str) -> Move:
    if token.lower() == "d":
        return DRAW
    match = _MOVE.fullmatch(token.lower())
    if match is None:
        raise ValueError(f"{token[:20]!r} is not a move; write moves like d, w>t3 or t5>t2x3")
    return Move(parse_pile(match[1]), parse_pile(match[2]), int(match[3] or 1))


def parse_line(text: str) -> Line:
    return tuple(map(parse_move, text.replace(",", " ").split()))


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def pile_label(pile: Pile) -> str:
    """Return what a pile's button says, and the picture beside it."""
    if pile.area is Area.COLUMN:
        return str(pile.slot + 1)
    return CELL_LETTERS[pile.slot] if pile.area is Area.CELL else _LABELS_AND_NAMES[pile.area][0]


@cache
def pile_name(pile: Pile) -> Message:
    if pile.area is Area.COLUMN:
        return _("column {number}", number=pile_label(pile))
    if pile.area is Area.CELL:
        return _("cell {letter}", letter=pile_label(pile))
    return _("the second home") if pile in FOUNDATIONS[4:] else _LABELS_AND_NAMES[pile.area][1]
