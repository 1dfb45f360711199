"""A post is a message that the bot keeps true after sending it."""

from typing import NamedTuple

from bot.model.changes import Topic

TABLE = Topic.GAME.value
"""A game's table is a post of this kind, with the game's id."""
ERASED = "erased"
"""A post of this kind was the table of the deleted game that it is about."""


class PostKey(NamedTuple):
    kind: str
    id: int


class Post(NamedTuple):
    kind: str
    id: int
    guild_id: int
    """This is 0 for a table that no server's members can see."""
    channel_id: int | None
    message_id: int | None = None
    about: int = 0
    """Its kind says what this names, such as a day or a puzzle. For a table it is a revision."""
    changes: int = 0
    """Counting changes lets one that comes during a redraw keep the post due."""
    shown: str = ""
    """This is a digest of what its message shows, if that is known."""
    due_at: int | None = 0
    claimed_at: int | None = None
    """A message was about to be sent then, and may have arrived without being noted."""

    @property
    def key(self) -> PostKey:
        return PostKey(self.kind, self.id)
