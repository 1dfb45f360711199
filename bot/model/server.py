"""What a server's admins have set."""

from typing import NamedTuple

from bot.model.request import Request
from engine.games import find_rules
from engine.rules import Rules


class Server(NamedTuple):
    season: int = 1
    daily_rules: Rules = find_rules()
    daily_channel_id: int | None = None
    public_channels: tuple[int, ...] = ()
    """Where tables may be public. With none, anywhere."""
    threads: bool = False
    """Each public game gets a thread."""
    language: str | None = None
    """Of public messages. With none, the server's locale in Discord."""
    league_role_id: int | None = None
    log_channel_id: int | None = None

    def allows_public(self, request: Request) -> bool:
        here = {request.channel_id, request.parent_channel_id}
        return not self.public_channels or not here.isdisjoint(self.public_channels)
