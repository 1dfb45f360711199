"""Piles and moves as values, and the tokens that spell them, such as `t5>t2x3`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Area(StrEnum):
    STOCK = "s"
    WASTE = "w"
    COLUMN = "t"
    CELL = "c"
    FOUNDATION = "f"


_LONE_PILES = (Area.STOCK, Area.WASTE)


class Pile(NamedTuple):
    area: Area
    slot: int = 0

    def __str__(self) -> str:
        area, slot = self
        return str(area) if area in _LONE_PILES else f"{area}{slot + 1}"


class Move(NamedTuple):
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
COLUMNS = tuple(Pile(Area.COLUMN, slot) for slot in range(12))
CELLS = tuple(Pile(Area.CELL, slot) for slot in range(4))
FOUNDATIONS = tuple(Pile(Area.FOUNDATION, slot) for slot in range(8))
DRAW = Move(STOCK, WASTE)

_PILE = "w|[tcf][1-9][0-9]?"
_MOVE = re.compile(f"({_PILE})>({_PILE})(?:x([1-9][0-9]?))?")


def parse_pile(token: str) -> Pile:
    if not re.fullmatch(_PILE, token):
        raise ValueError(f"{token[:20]!r} is not a pile; write piles like w, t3, c1 or f2")
    return Pile(Area(token[0]), int(token[1:] or 1) - 1)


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
