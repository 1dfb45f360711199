"""How a building game is declared, and the tables that follow from that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from engine.cards import PACK, SUIT_SIZE, Card, Cards, Suit, card_of, rank_of
from engine.goals import Goal, SendHome
from engine.moves import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Area, Pile
from engine.rules import Foundations, Marking, Rules, Tableau, ToColumns, ToWaste


@dataclass(frozen=True, eq=False)
class BuildingRules(Rules):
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
        """The thirteen cards that each foundation takes, in order."""
        ranks = range(self.foundations.base, self.foundations.base + SUIT_SIZE)
        return tuple(bytes(card_of(rank, suit) for rank in ranks) for suit in self.foundation_suits)

    def level(self, card: Card) -> int:
        """The card's place in this game's order of ranks: 0 for a foundation's first card."""
        return (rank_of(card) - self.foundations.base) % SUIT_SIZE

    @cached_property
    def holds(self) -> tuple[Cards, ...]:
        """For each card, the cards that may be built on it."""
        return self._followers(self.tableau.build.allows)

    @cached_property
    def carries(self) -> tuple[Cards, ...]:
        """For each card, the cards that move with it when they lie on it."""
        lift = self.tableau.lift
        return self._followers(lambda upper, lower: lift is not None and lift.allows(upper, lower))

    def _followers(self, allows: Callable[[Card, Card], bool]) -> tuple[Cards, ...]:
        def followers(upper: Card) -> Cards:
            below = (card for card in PACK if self.level(card) == self.level(upper) - 1)
            return bytes(card for card in below if allows(upper, card))

        return (*map(followers, PACK), b"")  # The last entry is for UNSEEN.
