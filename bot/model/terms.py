"""The terms that a game is played on, and what it scores. Enums' values are stored."""

from enum import StrEnum
from typing import NamedTuple

from engine.grade import Grade

NOBODY = 0
"""A game that belongs to its channel has this for a player."""


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    GIVEN_UP = "given-up"


class Practice(StrEnum):
    """Why a game is not ranked."""

    CHOSEN_DEAL = "chosen deal"
    CHOSEN_LEVEL = "chosen level"
    RETRY = "second try"
    COACHED = "coached"
    CO_OP = "co-op"


class Seats(StrEnum):
    """Who may move besides the player."""

    NOBODY = "nobody"
    INVITED = "invited"
    EVERYONE = "everyone"


class Peak(NamedTuple):
    """The most cards that were home while the game counted, and what it took to get them there."""

    cards: int = 0
    moves: int = 0
    time: int = 0
    at: int = 0
    plays: int = 0


class Par(NamedTuple):
    """Of a proven deal."""

    moves: int
    """This is the shortest win known, in the unit of the game that it was read for."""
    grade: Grade | None
    beaten: int | None = None
    """The par that stood until this game lowered it."""


class Aids(NamedTuple):
    """The help that a game has had."""

    hints: int = 0
    undos: int = 0
    suggestions: int = 0
    peeks: int = 0
    """Those of the undos that took back a press which had shown a new card."""
    second_winds: int = 0

    @property
    def any_count(self) -> bool:
        """An undo that hides nothing, as after a slip of the thumb, is free."""
        return bool(self.hints or self.suggestions or self.peeks or self.second_winds)
