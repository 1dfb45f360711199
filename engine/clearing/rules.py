"""A clearing game is declared with these parts, and its tables follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.cards import KING, SUIT_SIZE, UNSEEN, Card, label, rank_of
from engine.goals import Clear, Goal
from engine.message import Message, _
from engine.moves import COLUMNS, DISCARDS, DRAW, STOCK, UPCARD, WASTE, Area, Move, Pile
from engine.piles import cards_in
from engine.position import Position, Seen
from engine.variant import Place, ToWaste, Variant


@dataclass(frozen=True)
class Neighbours:
    """A free card goes onto the waste if it is one rank above or below the top card there.

    The stock's first card starts the waste, and there is one pass.
    """

    wraps: bool = True
    """Kings and Aces are neighbours."""

    def allows(self, rank: int, other: int) -> bool:
        return abs(rank - other) == 1 or (self.wraps and abs(rank - other) == SUIT_SIZE - 1)


@dataclass(frozen=True)
class Pairs:
    """Two free cards that add up to 13 are discarded, and a King by itself.

    The top cards of the stock and of the waste are free too.
    """

    passes: int = 1

    def allows(self, rank: int, other: int) -> bool:
        return rank + other == KING - 1  # An Ace's rank is 0.


def spread(*rows: Iterable[int]) -> tuple[Place, ...]:
    """List the places in the order of dealing, from each row's `Place.x`."""
    return tuple(Place(number, x) for number, row in enumerate(rows) for x in row)


@dataclass(frozen=True, eq=False)
class ClearingRules(Variant):
    game: str
    name: str
    spread: tuple[Place, ...]
    removal: Neighbours | Pairs
    face_down: bool = False
    """Covered cards are dealt face down."""

    stock = ToWaste()
    folds_draws = True

    def __post_init__(self) -> None:
        if not 0 < len(self.spread) < self.size:
            raise ValueError(f"{self.name}: the spread must fit the pack, and leave a stock")

    @cached_property
    def goal(self) -> Goal:
        return Clear(len(self.spread))

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        reserve = (STOCK, UPCARD, WASTE, DISCARDS) if self.in_pairs else (STOCK, WASTE)
        return (*reserve, *COLUMNS[: len(self.spread)])

    @property
    def places(self) -> tuple[Place, ...]:
        return self.spread

    @cached_property
    def in_pairs(self) -> bool:
        return isinstance(self.removal, Pairs)

    @property
    def passes(self) -> int:
        return self.removal.passes if isinstance(self.removal, Pairs) else 1

    def lifts(self, move: Move) -> tuple[Pile, ...]:
        is_pair = self.in_pairs and move != DRAW and move.target != DISCARDS
        return (move.source, move.target) if is_pair else (move.source,)

    def open_piles(self, position: Position) -> list[Pile]:
        """List the piles whose top card is free."""
        cards = position.columns
        piles = [
            COLUMNS[slot]
            for slot, covers in enumerate(self.covers)
            if cards[slot] and not any(map(cards.__getitem__, covers))
        ]
        if self.in_pairs:
            piles += [UPCARD] * bool(position.upcard) + [WASTE] * bool(position.waste)
        return piles

    def pile_name(self, pile: Pile) -> Message:
        if pile.area is not Area.COLUMN:
            return super().pile_name(pile)
        row = self.spread[pile.slot].row
        number = sum(place.row == row for place in self.spread[: pile.slot + 1])
        return _("row {row}, place {number}", row=row + 1, number=number)

    def pile_label(self, seen: Seen, pile: Pile) -> str:
        return label(cards_in(self, seen, pile)[-1])

    def match(self, card: Card, other: Card) -> bool:
        return UNSEEN not in (card, other) and self.removal.allows(rank_of(card), rank_of(other))

    def goes_alone(self, card: Card) -> bool:
        return self.in_pairs and rank_of(card) == KING

    @cached_property
    def covers(self) -> tuple[tuple[int, ...], ...]:
        """This lists, for each place, those that lie on it."""
        return tuple(
            tuple(slot for slot, other in enumerate(self.spread) if other.covers(place))
            for place in self.spread
        )

    @cached_property
    def beneath(self) -> tuple[tuple[int, ...], ...]:
        """This lists, for each place, those that it lies on."""
        return tuple(
            tuple(slot for slot, other in enumerate(self.spread) if place.covers(other))
            for place in self.spread
        )
