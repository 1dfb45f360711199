"""A front end vouches for these facts when it asks the core for something."""

from typing import NamedTuple, Protocol


class Request(NamedTuple):
    """It says who asked, where and when."""

    id: int
    """This is the front end's own id. Nothing is stored under it."""
    user_id: int
    guild_id: int | None
    channel_id: int
    """The front end has verified that the user can see this channel."""
    at: int
    name: str = ""
    """This is the user's display name there."""
    parent_channel_id: int | None = None
    """It is set if the channel is a thread."""
    live: bool = False
    """It comes from the live table, where moves are quicker to make."""


class GameRef(Protocol):
    """It names a game as the asker last saw it. The core trusts nothing else of it."""

    @property
    def id(self) -> int: ...

    @property
    def revision(self) -> int: ...


class Ref(NamedTuple):
    id: int
    revision: int = 0
