"""A building game is declared with these parts, and its tables follow from them."""

from dataclasses import dataclass, field
from functools import cached_property

from engine.cards import ACE, PACK, SUIT_SIZE, Card, Cards, Match, Suit, card_of, rank_of
from engine.goals import Goal, SendHome
from engine.moves import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Area, Pile
from engine.variant import Marking, ToColumns, ToWaste, Variant


@dataclass(frozen=True)
class Tableau:
    deal: tuple[int, ...]
    """Each column is dealt so many cards."""
    build: Match
    lift: Match | None = None
    """Runs that match in this way move together. With none, one card moves at a time."""
    lift_needs_room: bool = False
    """A run moves only if it could go card by card through free cells and spaces."""
    space_rank: int | None = None
    """Only this rank may fill a space. With none, any card may."""
    face_down: bool = False
    """All but the last card of each column are dealt face down."""


@dataclass(frozen=True)
class Foundations:
    base: int = ACE
    predealt: bool = False
    """The base cards start on the foundations."""
    whole_runs: bool = False
    """Cards go home only as a complete run in suit, which leaves the table by itself."""


@dataclass(frozen=True, eq=False)
class BuildingRules(Variant):
    game: str
    name: str
    tableau: Tableau
    stock: ToWaste | ToColumns | None = None
    foundations: Foundations = field(default_factory=Foundations)
    cells: int = 0
    decks: int = 1
    suits: int = 4
    option: tuple[str, int] | None = None
    numbered_deals: bool = False

    def __post_init__(self) -> None:
        columns = len(self.tableau.deal)
        predealt = self.size // SUIT_SIZE if self.foundations.predealt else 0
        spare = self.size - predealt - sum(self.tableau.deal)
        if spare < 0 or (spare and self.stock is None):
            raise ValueError(f"{self.name}: the deal must fit the pack, with a stock for the rest")
        if isinstance(self.stock, ToColumns) and spare % columns:
            raise ValueError(f"{self.name}: the stock must deal whole rows")
        if columns > 12 or self.cells > 4 or self.decks > 2 or self.suits not in (1, 2, 4):
            raise ValueError(f"{self.name}: at most 12 columns, 4 cells, 2 decks; 1, 2 or 4 suits")

    @cached_property
    def goal(self) -> Goal:
        return SendHome(self.size)

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return (
            *[STOCK] * (self.stock is not None),
            *[WASTE] * (self.draw > 0),
            *CELLS[: self.cells],
            *FOUNDATIONS[: len(self.foundation_suits)],
            *COLUMNS[: len(self.tableau.deal)],
        )

    def marking(self, pile: Pile) -> Marking:
        if pile.area is Area.FOUNDATION:
            rank = None if self.foundations.whole_runs else self.foundations.base
            return Marking(rank, self.foundation_suits[pile.slot])
        return Marking(self.tableau.space_rank if pile.area is Area.COLUMN else None)

    @cached_property
    def foundation_suits(self) -> tuple[Suit, ...]:
        return tuple(Suit(pile % self.suits) for pile in range(self.size // SUIT_SIZE))

    @cached_property
    def foundation_runs(self) -> tuple[Cards, ...]:
        ranks = range(self.foundations.base, self.foundations.base + SUIT_SIZE)
        return tuple(bytes(card_of(rank, suit) for rank in ranks) for suit in self.foundation_suits)

    @property
    def is_cramped(self) -> bool:
        """One pass through the stock onto so few columns is won on very few shuffles."""
        deal, one_pass = self.tableau.deal, self.stock == ToWaste()
        is_plain = self.tableau.space_rank is None and not self.foundations.whole_runs
        return one_pass and is_plain and set(deal) == {1} and len(deal) < 10

    def level(self, card: Card) -> int:
        """Return the card's place in this game's order of ranks. A foundation starts with 0."""
        return (rank_of(card) - self.foundations.base) % SUIT_SIZE

    def run_length(self, cards: Cards) -> int:
        """Count how many of a column's face-up cards hold together as a run at its end."""
        size = min(1, len(cards))
        while size < len(cards) and cards[-size] in self.carries[cards[-size - 1]]:
            size += 1
        return size

    @cached_property
    def holds(self) -> tuple[Cards, ...]:
        """This lists, for each card, the cards that may be built on it."""
        return followers(self.tableau.build, self.foundations.base)

    @cached_property
    def carries(self) -> tuple[Cards, ...]:
        """This lists, for each card, the cards that move with it when they lie on it."""
        return followers(self.tableau.lift, self.foundations.base)


def followers(match: Match | None, base: int = ACE) -> tuple[Cards, ...]:
    """List, for each card, those one rank below it that match. No card is below `base`."""

    def below(upper: Card) -> Cards:
        if match is None or rank_of(upper) == base:
            return b""
        lower = (card_of(rank_of(upper) - 1, suit) for suit in Suit)
        return bytes(card for card in lower if match.allows(upper, card))

    return (*map(below, PACK), b"")  # The last entry is for UNSEEN.
