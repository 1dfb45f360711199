"""A family of games tells the lesson what there is to teach, and on what table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Cards
from engine.moves import Line
from engine.position import Position


class Topic(Enum):
    """A topic is a kind of move. They are best taught in this order."""

    FIRST_HOME = auto()
    HOME = auto()
    BUILD = auto()
    BUILD_UP = auto()
    COURT = auto()
    ALONE = auto()
    UNCOVER = auto()
    CELL = auto()
    UPCARD = auto()
    DRAW = auto()
    WASTE = auto()
    RUN = auto()
    KEEP_SPACE = auto()
    SPACE = auto()
    WRAP = auto()
    SEEN_STOCK = auto()
    NEXT_PASS = auto()
    TAKE_BACK = auto()


class Tip(NamedTuple):
    move: str
    """This line speaks of the cards on the table."""
    rule: str


class Teacher(ABC):
    @abstractmethod
    def syllabus(self) -> dict[Topic, str]:
        """Give each of the game's topics its rule, in one short line."""

    @abstractmethod
    def cards(self) -> Cards:
        """Return the cards that `table` lays out."""

    @abstractmethod
    def table(self, cards: Cards) -> Position:
        """Lay out a late position, which a few presses could win, from the cards in any order."""

    @abstractmethod
    def remarks(self, position: Position, press: Line) -> Iterator[tuple[Topic, str]]:
        """Yield each topic that a press would show, with a line about its face-up cards."""
