"""What the feed tells its subscribers after a commit."""

from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    GAME = "game"
    """Something that a game's table shows."""
    SERVER = "server"
    """A server's settings."""


class Change(NamedTuple):
    topic: str
    subject: int
    local: bool
    """Whether this process made it."""


RESYNC = Change("resync", 0, local=False)
"""Other processes' changes may have been missed, so whatever is on show should be read again."""
