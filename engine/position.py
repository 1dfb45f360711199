"""A position says where every card lies, and how much of that the player may know."""

from collections.abc import Iterable
from typing import NamedTuple, NewType

from engine.cards import SUIT_SIZE, UNSEEN, Card, Cards


class Streak(NamedTuple):
    """A streak counts the cards cleared since the last draw, and the most that there have been."""

    current: int = 0
    longest: int = 0


class Position(NamedTuple):
    """A position has the piles of any game. Those that a game lacks stay empty.

    Piles list their top card last, except the stock, whose first card is drawn first.
    """

    columns: tuple[Cards, ...]
    """These are the tableau. In a spread, each pile is one place, and holds a card or none."""
    face_down: tuple[int, ...]
    foundations: tuple[int, ...] = ()
    """Only the heights are kept, since the rules say which cards those are."""
    cells: tuple[Cards, ...] = ()
    stock: Cards = b""
    waste: Cards = b""
    stock_seen: bool = False
    """The waste has been turned over, so the player has seen every card in the stock."""
    borrowed: Cards = b""
    """These cards came back from a foundation. Sending one home again is no progress."""
    upcard: Cards = b""
    discards: Cards = b""
    passes_done: int = 0
    """Passes through the stock are counted only where they are limited."""
    streak: Streak = Streak()

    @property
    def cards_home(self) -> int:
        """Count the cards on the foundations or, in a game with none, those cleared."""
        return sum(self.foundations) if self.foundations else self.columns.count(b"")

    @property
    def won(self) -> bool:
        return min(self.foundations) == SUIT_SIZE if self.foundations else not any(self.columns)

    @property
    def all_showing(self) -> bool:
        return not (self.stock or self.waste or any(self.face_down))

    @property
    def layout(self) -> tuple[object, ...]:
        """The layout decides what can be played from here on, and holds no more of the past."""
        return self[:6], self.upcard, self.passes_done


Seen = NewType("Seen", Position)
"""This position has its unseen cards taken out, so code that gets only this cannot leak them."""


def seen_by_player(position: Position) -> Seen:
    blank = bytes([UNSEEN])
    piles = zip(position.columns, position.face_down, strict=True)
    columns = tuple(blank * down + pile[down:] if down else pile for pile, down in piles)
    stock = position.stock if position.stock_seen else blank * len(position.stock)
    return Seen(position._replace(columns=columns, stock=stock))


def with_unseen(seen: Position, cards: Iterable[Card]) -> Position:
    """Guess at a position, by putting cards in the unseen places of the columns and the stock."""
    guesses = iter(cards)

    def filled(pile: Cards) -> Cards:
        return bytes(next(guesses) if card == UNSEEN else card for card in pile)

    return seen._replace(columns=tuple(map(filled, seen.columns)), stock=filled(seen.stock))
