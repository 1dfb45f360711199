"""The parts that a game is declared with, and the tables that follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from engine.cards import ACE, PACK, SUIT_SIZE, Card, Cards, Suit, card_of, is_red, rank_of, suit_of
from engine.message import _, joined, plural


class Match(Enum):
    """Which suits may follow one another."""

    ALTERNATE = "in alternating colours"
    SAME_SUIT = "in suit"
    ANY_SUIT = "in any suit"

    def allows(self, upper: Card, lower: Card) -> bool:
        if self is Match.ALTERNATE:
            return is_red(upper) != is_red(lower)
        return self is Match.ANY_SUIT or suit_of(upper) == suit_of(lower)


@dataclass(frozen=True)
class Tableau:
    deal: tuple[int, ...]
    """How many cards each column is dealt."""
    build: Match
    lift: Match | None = None
    """The runs that move together. With none, one card moves at a time."""
    lift_needs_room: bool = False
    """A run moves only if it could go card by card through free cells and spaces."""
    space_rank: int | None = None
    """The only rank that may fill a space. With none, any card may."""
    face_down: bool = False
    """All but the last card of each column are dealt face down."""


@dataclass(frozen=True)
class Foundations:
    base: int = ACE
    predealt: bool = False
    """The base cards start on the foundations."""
    whole_runs: bool = False
    """Cards go home only as a complete run in suit, which leaves the table by itself."""


@dataclass(frozen=True)
class ToWaste:
    """The stock is turned onto a waste, whose top card plays."""

    draw: int = 1
    redeal: bool = False


@dataclass(frozen=True)
class ToColumns:
    """A draw deals one card to each column, and is refused while one is empty."""


@dataclass(frozen=True, eq=False)
class Rules:
    """One game in one variant. Each has its own boards and personal bests."""

    game: str
    name: str
    tableau: Tableau
    stock: ToWaste | ToColumns | None = None
    foundations: Foundations = Foundations()
    cells: int = 0
    decks: int = 1
    suits: int = 4
    option: tuple[str, int] | None = None
    """What tells this variant from the game's others, such as `("draw", 3)`."""
    numbered_deals: bool = False
    """A deal code that is a number means Microsoft's deal of that number."""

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
    def key(self) -> str:
        """The variant's name in storage, such as `klondike-3`."""
        return f"{self.game}-{self.option[1]}" if self.option else self.game

    @cached_property
    def title(self) -> str:
        match self.option:
            case ("suits", count):
                return joined(" · ", (self.name, plural("{n} suit", "{n} suits", count)))
            case ("draw", count):
                return joined(" · ", (self.name, _("draw {count}", count=count)))
            case (option, value):
                return f"{self.name} · {option} {value}"
        return self.name

    @cached_property
    def size(self) -> int:
        return len(PACK) * self.decks

    @cached_property
    def draw(self) -> int:
        """Cards turned onto the waste at a time; 0 in a game with no waste."""
        return self.stock.draw if isinstance(self.stock, ToWaste) else 0

    @cached_property
    def redeals(self) -> bool:
        return isinstance(self.stock, ToWaste) and self.stock.redeal

    @cached_property
    def foundation_suits(self) -> tuple[Suit, ...]:
        return tuple(Suit(pile % self.suits) for pile in range(self.size // SUIT_SIZE))

    @cached_property
    def pack(self) -> Cards:
        """Every card of the game, suit by suit from Ace to King."""
        ranks = range(SUIT_SIZE)
        return bytes(card_of(rank, suit) for suit in self.foundation_suits for rank in ranks)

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
