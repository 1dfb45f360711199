"""What the feed tells its subscribers after a commit."""

from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    GAME = "game"
    """Something that a game's table shows."""
    SERVER = "server"
    """A server's settings."""
    AUDIENCE = "audience"
    """Who has a game open at the live table."""


class Change(NamedTuple):
    topic: str
    """This is a `Topic`, or a kind of post."""
    subject: int
    local: bool
    """Whether this process made it."""


RESYNC = Change("resync", 0, local=False)
"""Other processes' changes may have been missed, so whatever is on show should be read again."""
