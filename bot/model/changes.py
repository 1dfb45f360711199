"""The feed tells its subscribers of these changes after a commit."""

from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    GAME = "game"
    """Something that a game's table shows has changed."""
    SERVER = "server"
    """A server's settings have changed."""
    AUDIENCE = "audience"
    """Someone has opened or lost a game's page at the live table."""


class Change(NamedTuple):
    topic: str
    """This is a `Topic`, or a kind of post."""
    subject: int
    local: bool
    """This process made the change."""


RESYNC = Change("resync", 0, local=False)
"""Other processes' changes may have been missed, so whatever is on show should be read again."""
