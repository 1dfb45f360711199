"""Piles and moves in players' words."""

from engine.cards import label
from engine.moves import DRAW, Area, Move, Pile
from engine.position import Position, cards_in
from engine.rules import Rules

CELL_LETTERS = "ABCD"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration(milliseconds: int) -> str:
    """A time as a clock shows it, such as `4:07` or `1:04:07`."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def pile_label(pile: Pile) -> str:
    """What a pile's button says, and the picture beside it."""
    if pile.area is Area.CELL:
        return CELL_LETTERS[pile.slot]
    return str(pile.slot + 1) if pile.area is Area.COLUMN else pile.area.name.title()


def pile_name(pile: Pile) -> str:
    if pile.area in (Area.COLUMN, Area.CELL):
        return f"{pile.area.name.lower()} {pile_label(pile)}"
    if pile.area is Area.FOUNDATION:
        return "the second foundation" if pile.slot >= 4 else "the foundation"
    return f"the {pile.area.name.lower()}"


def describe_move(rules: Rules, position: Position, move: Move, link: str = "to") -> str:
    """A move that is about to be made, such as `7♥ and 2 more to column 3`."""
    if move == DRAW:
        if not position.stock:
            return "Turn the waste over"
        return "Draw from the stock" if rules.draw else "Deal a card to each column"
    card = label(cards_in(rules, position, move.source)[-move.size])
    more = f" and {move.size - 1} more" if move.size > 1 else ""
    back = " back" if move.source.area is Area.FOUNDATION else ""
    return f"{card}{more}{back} {link} {pile_name(move.target)}"
