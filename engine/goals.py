"""A goal says what wins a game, and puts the way there into words."""

from dataclasses import dataclass
from typing import TypeAlias

from engine.message import Message, _, plural


@dataclass(frozen=True)
class SendHome:
    cards: int

    def in_a_line(self) -> Message:
        return _("To win, send every card home in order.")

    def ranking(self) -> Message:
        return _("Most cards home")

    def counted(self, cards: int) -> Message:
        return plural("{n} card home", "{n} cards home", cards)

    def out_of(self, cards: int) -> Message:
        return _("{home} of {total} cards home", home=cards, total=self.cards)

    def fraction(self, cards: int) -> Message:
        return _("{home} of {total} home", home=cards, total=self.cards)

    def autoplayed(self, cards: str, *, briefly: bool = False) -> Message:
        if briefly:
            return _("Sent home: {cards}", cards=cards)
        return _("Autoplay sent {cards} home.", cards=cards)


@dataclass(frozen=True)
class Clear:
    cards: int

    def in_a_line(self) -> Message:
        return _("To win, clear all {count} cards.", count=self.cards)

    def ranking(self) -> Message:
        return _("Most cards cleared")

    def counted(self, cards: int) -> Message:
        return plural("{n} card cleared", "{n} cards cleared", cards)

    def out_of(self, cards: int) -> Message:
        return _("{count} of {total} cards cleared", count=cards, total=self.cards)

    def fraction(self, cards: int) -> Message:
        return _("{count} of {total} cleared", count=cards, total=self.cards)

    def autoplayed(self, cards: str, *, briefly: bool = False) -> Message:
        return _("Cleared: {cards}", cards=cards)


Goal: TypeAlias = SendHome | Clear
"""A game is won when `Position.cards_home` reaches its goal's `cards`."""
