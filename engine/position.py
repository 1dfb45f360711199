"""Where every card lies, and how much of that the player may know."""

from typing import NamedTuple, NewType

from engine.cards import SUIT_SIZE, UNSEEN, Cards
from engine.moves import Area, Pile
from engine.rules import Rules


class Position(NamedTuple):
    """Piles list their top card last, except the stock, whose first card is drawn first."""

    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    foundations: tuple[int, ...]
    """Heights alone: the rules say which cards those are."""
    cells: tuple[Cards, ...] = ()
    stock: Cards = b""
    waste: Cards = b""
    stock_seen: bool = False
    """The waste has been turned over, so the player has seen every card in the stock."""
    borrowed: Cards = b""
    """Cards brought back from a foundation. Sending one home again is no progress."""

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return min(self.foundations) == SUIT_SIZE

    @property
    def all_showing(self) -> bool:
        return not (self.stock or self.waste or any(self.face_down))

    @property
    def layout(self) -> tuple[object, ...]:
        """Where the cards lie, without `stock_seen` and `borrowed`, which depend on the past."""
        return self[:6]


Seen = NewType("Seen", Position)
"""A position with the unseen cards taken out. Code that gets only this cannot leak them."""


def seen_by_player(position: Position) -> Seen:
    blank = bytes([UNSEEN])
    columns = zip(position.columns, position.face_down, strict=True)
    return Seen(
        position._replace(
            columns=tuple(blank * down + column[down:] for column, down in columns),
            stock=position.stock if position.stock_seen else blank * len(position.stock),
        )
    )


def cards_in(rules: Rules, position: Position, pile: Pile) -> Cards:
    """A pile's cards, face-down ones included."""
    match pile.area:
        case Area.COLUMN:
            return position.columns[pile.slot]
        case Area.CELL:
            return position.cells[pile.slot]
        case Area.FOUNDATION:
            return rules.foundation_runs[pile.slot][: position.foundations[pile.slot]]
        case Area.WASTE:
            return position.waste
        case Area.STOCK:
            return position.stock


def has_pile(rules: Rules, pile: Pile) -> bool:
    counts = {
        Area.COLUMN: len(rules.tableau.deal),
        Area.CELL: rules.cells,
        Area.FOUNDATION: len(rules.foundation_suits),
        Area.WASTE: rules.draw > 0,
        Area.STOCK: rules.stock is not None,
    }
    return pile.slot < counts[pile.area]
