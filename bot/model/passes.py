"""A pass admits its holder to the live table."""

from typing import NamedTuple

from bot.model.request import Request


class Pass(NamedTuple):
    """It says who was let in to a game's page, and from where in Discord."""

    digest: str
    """This is a hash of its secret, which is never stored."""
    game_id: int
    user_id: int
    guild_id: int | None
    channel_id: int
    parent_channel_id: int | None
    name: str
    locale: str
    expires_at: int
    present_until: int = 0
    """The process that serves its page keeps this ahead of the clock while it is connected."""

    def request(self, at: int) -> Request:
        place = self.guild_id, self.channel_id
        return Request(0, self.user_id, *place, at, self.name, self.parent_channel_id, live=True)
