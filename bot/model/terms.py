"""These are the terms that a game is played on, and its scores. Enums' values are stored."""

from enum import Flag, StrEnum
from typing import NamedTuple

from engine.grade import Grade

NOBODY = 0
"""A game that belongs to its channel has this for a player."""


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    GIVEN_UP = "given-up"


class Practice(StrEnum):
    CHOSEN_DEAL = "chosen deal"
    CHOSEN_LEVEL = "chosen level"
    RETRY = "second try"
    COACHED = "coached"
    CO_OP = "co-op"


class Seats(StrEnum):
    """This says who may move besides the player."""

    NOBODY = "nobody"
    INVITED = "invited"
    EVERYONE = "everyone"


class Peak(NamedTuple):
    """This is the most cards that were home while the game counted, and what that took."""

    cards: int = 0
    moves: int = 0
    time: int = 0
    at: int = 0
    plays: int = 0


class Par(NamedTuple):
    moves: int
    """This is the shortest win known, in the unit of the game that it was read for."""
    grade: Grade | None
    beaten: int | None = None
    """This par stood until the game lowered it."""


class Aids(NamedTuple):
    hints: int = 0
    undos: int = 0
    suggestions: int = 0
    peeks: int = 0
    """So many of the undos took back a press that had shown a new card."""
    rewinds: int = 0
    """So often did the solver take the game back to where it could be won."""

    @property
    def any_count(self) -> bool:
        """An undo that hides nothing, as after a slip of the thumb, is free."""
        return bool(self.hints or self.suggestions or self.peeks or self.rewinds)


class Preference(Flag):
    """A player's preferences follow them from server to server."""

    GUIDES = 1
    AUTOPLAY = 2
    FOUR_COLOUR = 4
    TEXT_MODE = 8
    NO_DUELS = 16


DEFAULT_PREFERENCES = Preference.GUIDES | Preference.AUTOPLAY
