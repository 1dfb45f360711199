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
    DEALT_LIVE = "dealt-live"
    """A game that was dealt at the live table, and has no message yet."""
    CONTEST = "contest"
    """A sealed contest, one of whose games has ended."""
    CROWD_ENDED = "crowd-ended"
    """A channel's game that has been won or given up."""
    PUZZLE_POSTS = "puzzle-posts"
    """A server in which a puzzle's post is outdated."""


class Change(NamedTuple):
    topic: str
    subject: int
    local: bool
    """Whether this process made it."""


RESYNC = Change("resync", 0, local=False)
"""Other processes' changes may have been missed, so whatever is on show should be read again."""
