"""A post is a message that the bot keeps true, as the feed tells it of each change."""

from enum import StrEnum
from typing import NamedTuple, Protocol


class Topic(StrEnum):
    GAME = "game"
    """Something that a game's table shows has changed."""
    SERVER = "server"
    AUDIENCE = "audience"
    """Someone has opened or lost a game's page at the live table."""


class Change(NamedTuple):
    """The feed tells its subscribers of this after a commit."""

    topic: str
    """This is a `Topic`, or a kind of post."""
    subject: int
    local: bool
    """This process made the change."""


RESYNC = Change("resync", 0, local=False)
"""Other processes' changes may have been missed, so whatever is on show should be read again."""


TABLE = Topic.GAME.value
"""A game's table is a post of this kind, with the game's id."""


ERASED = "erased"
"""A post of this kind was the table of the deleted game that it is about."""


A_CHANNEL_A_SWEEP = 4
"""A member who deletes a year of results must not use up a channel's edits."""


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


class Ledger(Protocol):
    async def due(self, now: int) -> list[Post]: ...

    async def load(self, key: PostKey) -> Post | None: ...

    async def claim(self, post: Post, now: int) -> bool:
        """Take the right to send its message. Return False if another process just has."""

    async def note_message(self, post: Post) -> None:
        """Save its channel and message, which ends any claim."""

    async def note_shown(self, post: Post) -> None:
        """Save what it shows, and when it is next due."""
