"""A front end vouches for these facts when it asks the core for something."""

from typing import NamedTuple, TypeAlias

from bot.model.view import GameFacts


class Request(NamedTuple):
    id: int
    """This is the front end's own id. Nothing is stored under it."""
    user_id: int
    guild_id: int | None
    channel_id: int
    """The front end has verified that the user can see this channel."""
    at: int
    name: str = ""
    parent_channel_id: int | None = None
    live: bool = False
    """It comes from the live table, where moves are quicker to make."""


class Ref(NamedTuple):
    """It names a game as the asker last saw it. The core trusts nothing else of it."""

    id: int
    revision: int = 0


GameRef: TypeAlias = Ref | GameFacts


class Pass(NamedTuple):
    """A pass says who was let in to a game at the live table, and from where in Discord."""

    digest: str
    """This is a hash of its secret, which is never stored."""
    game_id: int
    holder: Request
    locale: str
    expires_at: int
    present_until: int = 0
    """The process that serves its page keeps this ahead of the clock while it is connected."""

    def request(self, at: int) -> Request:
        return self.holder._replace(at=at, live=True)
