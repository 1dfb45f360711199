"""`Variant` is what the rest of the program may ask of any game.

A *family* of games is a subclass of `Variant`, and a game is an instance of one. There are two,
`building` and `clearing`. Nothing outside the engine knows which of them it is talking to.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from engine.advice import StockPlay
from engine.cards import PACK, SUIT_SIZE, Card, Cards, Suit, card_of
from engine.goals import Goal
from engine.message import Message, _, joined, plural
from engine.moves import Area, Line, Move, Pile, pile_label, pile_name
from engine.position import Position, Seen


@dataclass(frozen=True)
class ToWaste:
    """The stock is turned onto a waste, whose top card plays."""

    draw: int = 1
    redeal: bool = False


@dataclass(frozen=True)
class ToColumns:
    """A draw deals one card to each column, and is refused while one is empty."""


class Marking(NamedTuple):
    """An empty pile is marked with the rank and suit that it takes, where it takes only one."""

    rank: int | None = None
    suit: Suit | None = None


class Place(NamedTuple):
    """A card lies at such a place in a spread."""

    row: int
    x: int
    """The unit is half of a card's width."""

    def covers(self, other: "Place") -> bool:
        return self.row == other.row + 1 and abs(self.x - other.x) < 2


class Variant(ABC):
    """Each variant of a game has its own boards and personal bests."""

    game: str
    name: str
    stock: ToWaste | ToColumns | None = None
    cells: int = 0
    decks: int = 1
    suits: int = 4
    option: tuple[str, int] | None = None
    """An option such as `("draw", 3)` tells this variant from the game's others."""
    numbered_deals: bool = False
    """A deal code that is a number means Microsoft's deal of that number."""
    folds_draws: ClassVar[bool] = False
    """One press of Draw goes on drawing for as long as nothing else can be done."""

    # These describe the table.

    @property
    @abstractmethod
    def goal(self) -> Goal: ...

    @property
    @abstractmethod
    def piles(self) -> tuple[Pile, ...]:
        """The piles come in the order that the table reads."""

    @property
    def places(self) -> tuple[Place, ...]:
        """These say where the tableau's piles lie, unless they are simply side by side."""
        return ()

    @property
    def foundation_runs(self) -> tuple[Cards, ...]:
        """Each foundation takes its thirteen cards in this order."""
        return ()

    @property
    def passes(self) -> int:
        """The stock can be gone through so many times, unless it `redeals`."""
        return 1

    @property
    def is_cramped(self) -> bool:
        """So few shuffles can be won that winnable deals have to be built."""
        return False

    def marking(self, pile: Pile) -> Marking:
        return Marking()

    # These are the rules of play.

    @abstractmethod
    def opening(self, deck: Cards, /) -> Position: ...

    @abstractmethod
    def card_moves(self, position: Position, /) -> list[Move]:
        """List every legal move but the draw."""

    @abstractmethod
    def why_illegal(self, position: Position, move: Move, /) -> Message | None:
        """Return None if the rules allow the move. Only face-up cards are ever named."""

    @abstractmethod
    def advance(self, position: Position, move: Move, /) -> Position:
        """Make a legal move, along with the cards that turn or leave by themselves."""

    @abstractmethod
    def can_draw(self, position: Position, /) -> bool: ...

    def lifts(self, move: Move) -> tuple[Pile, ...]:
        """A move takes cards from one pile, or from two if it removes a pair."""
        return (move.source,)

    def open_piles(self, position: Position, /) -> list[Pile]:
        """List the piles that a player who is finding the moves alone might try."""
        return [*self.piles_in(Area.COLUMN), *self.piles_in(Area.CELL), *self.piles_in(Area.WASTE)]

    # These give help, from what the player has seen.

    @abstractmethod
    def merit(self, seen: Seen, move: Move, /) -> int:
        """Rank a move among the position's others. Above zero, it is useful."""

    def is_progress(self, position: Position, move: Move, /) -> bool:
        """Tell whether a card move is a step that a game holds only so many of."""
        return True

    def draw_may_cost(self, position: Position, /) -> bool:
        """Tell whether a draw could shut out a play that a card back from home would open."""
        return False

    @abstractmethod
    def is_stuck(self, position: Position, /) -> bool:
        """Answer True only if nothing can progress, whatever the unseen cards are."""

    def plainly_progresses(self, position: Position, /) -> bool:
        """Prove quickly that the game is not stuck, for a family whose `is_stuck` can be slow."""
        return not self.is_stuck(position)

    def stranded_card(self, seen: Seen, /) -> Card | None:
        """Find a card that plainly can never be played, so that a review can point to it."""
        return None

    @abstractmethod
    def skip(self, position: Position, /) -> Line:
        """Draw until there is something to play."""

    @abstractmethod
    def safe_move(self, position: Position, /) -> Move | None:
        """Find a move toward the goal that cannot cost the game."""

    def finishing_line(self, position: Position, /) -> Line | None:
        """Return the rest of the game for Finish for me, if it holds no more decisions."""
        return None

    def stock_plays(self, seen: Seen, /) -> list[StockPlay]:
        """List the plays of seen cards that one press can draw to, best first."""
        return []

    # These put the game into words.

    @abstractmethod
    def goal_in_words(self) -> str:
        """State the goal for a beginner. Stars mark emphasis."""

    @abstractmethod
    def rules_in_words(self) -> Iterator[str]: ...

    @abstractmethod
    def controls_in_words(self, *, guided: bool) -> Iterator[str]:
        """Say what the chat table's buttons do to the cards."""

    @abstractmethod
    def why_stranded(self, position: Position, pile: Pile, /) -> str:
        """Say why a tap on a pile finds nothing to do."""

    def pile_name(self, pile: Pile) -> Message:
        return pile_name(pile)

    def pile_label(self, seen: Seen, pile: Pile) -> str:
        """Return what the button of one of the `open_piles` says."""
        return pile_label(pile)

    def rule_in_brief(self) -> str:
        """This is said before the first move, if one short line can tell how cards move."""
        return ""

    def aside(self, position: Position, /) -> str:
        """Say what is worth knowing besides the count of cards, such as the current run."""
        return ""

    # The rest follows from the above, in any family.

    @cached_property
    def key(self) -> str:
        """Storage knows the variant by this name, such as `klondike-3`."""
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
    def pack(self) -> Cards:
        """The pack runs suit by suit, from Ace to King."""
        suits = (run % self.suits for run in range(self.size // SUIT_SIZE))
        return bytes(card_of(rank, suit) for suit in suits for rank in range(SUIT_SIZE))

    @cached_property
    def draw(self) -> int:
        """So many cards are turned onto the waste at a time, or 0 in a game with no waste."""
        return self.stock.draw if isinstance(self.stock, ToWaste) else 0

    @cached_property
    def redeals(self) -> bool:
        """Tell whether the stock goes round without limit, so that a draw can be taken back."""
        return isinstance(self.stock, ToWaste) and self.stock.redeal

    @cached_property
    def any_opening(self) -> Position:
        """This shows the shape that all of the game's openings share."""
        return self.opening(self.pack)

    @property
    def deals_face_down(self) -> bool:
        return any(self.any_opening.face_down)

    def piles_in(self, area: Area) -> tuple[Pile, ...]:
        return self._areas[area]

    @cached_property
    def _areas(self) -> dict[Area, tuple[Pile, ...]]:
        return {area: tuple(pile for pile in self.piles if pile.area is area) for area in Area}
