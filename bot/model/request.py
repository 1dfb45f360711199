"""What a front end vouches for when it asks the core for something."""

from typing import NamedTuple, Protocol


class Request(NamedTuple):
    """Who asked, where and when."""

    id: int
    """The front end's own. Nothing is stored under it."""
    user_id: int
    guild_id: int | None
    channel_id: int
    """A channel that the front end has verified the user can see."""
    at: int
    name: str = ""
    """The user's display name there."""
    parent_channel_id: int | None = None
    """Set if the channel is a thread."""
    live: bool = False
    """It comes from the live table, where moves are quicker to make."""


class GameRef(Protocol):
    """A game as the asker last saw it. The core trusts nothing else of it."""

    @property
    def id(self) -> int: ...

    @property
    def revision(self) -> int: ...


class Ref(NamedTuple):
    id: int
    revision: int = 0
