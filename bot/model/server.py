"""A server's admins have made these settings."""

from typing import NamedTuple

from bot.model.request import Request
from bot.model.timetable import Timetable

GRACE_DAYS = 30
"""A server's data waits this long, in case the bot is added back."""


class Server(NamedTuple):
    season: int = 1
    public_channels: tuple[int, ...] = ()
    """Tables may be public only in these. With none, they may be anywhere."""
    threads: bool = False
    """Each public game gets a thread."""
    language: str | None = None
    """Public messages are in it. With none, they follow the server's locale in Discord."""
    log_channel_id: int | None = None
    timetable: Timetable = Timetable()
    offered: bool = False
    """An admin has found the setup, or has been offered a start on it."""

    def allows_public(self, request: Request) -> bool:
        return self.allows_public_in(request.channel_id, request.parent_channel_id)

    def allows_public_in(self, channel_id: int, parent_id: int | None) -> bool:
        allowed = self.public_channels
        return not allowed or channel_id in allowed or parent_id in allowed
