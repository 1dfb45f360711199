"""A goal says what wins a game, and puts the way there into words."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine.message import Message, _, plural


@dataclass(frozen=True)
class Goal(ABC):
    cards: int
    """A game is won when `Position.cards_home` reaches this."""

    @abstractmethod
    def in_a_line(self) -> Message:
        """State the goal for a member's first game."""

    @abstractmethod
    def ranking(self) -> Message:
        """Name the board that goes by cards."""

    @abstractmethod
    def counted(self, cards: int) -> Message: ...

    @abstractmethod
    def out_of(self, cards: int) -> Message: ...

    @abstractmethod
    def fraction(self, cards: int) -> Message: ...

    @abstractmethod
    def autoplayed(self, cards: str, *, briefly: bool = False) -> Message: ...


class SendHome(Goal):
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


class Clear(Goal):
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
