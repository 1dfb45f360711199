"""Cards are small integers, and a pile of them is `bytes`: immutable, hashable and quick."""

from enum import Enum, IntEnum
from typing import TypeAlias

from engine.message import _

Card: TypeAlias = int
Cards: TypeAlias = bytes


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3


SUIT_SIZE = 13
ACE, TWO, NINE, JACK, QUEEN, KING = 0, 1, 8, 10, 11, 12
PACK = range(52)
UNSEEN: Card = 52
"""This stands for a card that the player has not seen. It builds on nothing and holds nothing."""

RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
# Discord turns a solid spade or club into a dark emoji that vanishes on its dark theme.
SUIT_SIGNS = "♤♥♦♧"

_LABELS = [rank + sign for sign in SUIT_SIGNS for rank in RANK_LABELS]
_CODES = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
_CARDS = {code: card for card, code in enumerate(_CODES)}


def card_of(rank: int, suit: int) -> Card:
    return suit * SUIT_SIZE + rank % SUIT_SIZE


def rank_of(card: Card) -> int:
    return card % SUIT_SIZE


def suit_of(card: Card) -> int:
    return card // SUIT_SIZE


def is_red(card: Card) -> bool:
    return suit_of(card) in (Suit.HEARTS, Suit.DIAMONDS)


def label(card: Card) -> str:
    """Write the card as players read it, such as `10♥`."""
    return _LABELS[card]


def format_cards(cards: Cards) -> str:
    """Write the cards as records spell them, such as `TH KS`."""
    return " ".join(_CODES[card] for card in cards)


def parse_cards(text: str) -> Cards:
    """Read cards in either case, with `10H` for `TH`."""
    cards = []
    for word in text.replace(",", " ").split():
        card = _CARDS.get(word.upper().replace("10", "T"))
        if card is None:
            raise ValueError(
                _("{word} is not a card; write cards like 7H, TD or KS", word=repr(word[:20]))
            )
        cards.append(card)
    return bytes(cards)


class Match(Enum):
    """A match says which suits may follow one another, in the words that are its value."""

    ALTERNATE = _("in alternating colours")
    SAME_SUIT = _("in suit")
    ANY_SUIT = _("in any suit")

    def allows(self, upper: Card, lower: Card) -> bool:
        if self is Match.ALTERNATE:
            return is_red(upper) != is_red(lower)
        return self is Match.ANY_SUIT or suit_of(upper) == suit_of(lower)
