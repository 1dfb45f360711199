"""A server's admins have made these settings."""

from typing import NamedTuple, Self

from bot.model.clock import WEEK_DAYS, weekday_of
from bot.model.request import Request
from bot.model.timetable import Timetable
from engine.variant import Variant

GRACE_DAYS = 30
"""A server's data waits this long, in case the bot is added back."""


class Server(NamedTuple):
    season: int = 1
    daily_rules: Variant | None = None
    """With none, the daily follows the rota."""
    daily_channel_id: int | None = None
    public_channels: tuple[int, ...] = ()
    """Tables may be public only in these. With none, they may be anywhere."""
    threads: bool = False
    """Each public game gets a thread."""
    language: str | None = None
    """Public messages are in it. With none, they follow the server's locale in Discord."""
    league_role_id: int | None = None
    log_channel_id: int | None = None
    rotation: tuple[Variant | None, ...] = (None,) * WEEK_DAYS
    """An admin may choose the daily's game for each weekday, from Monday."""
    timetable: Timetable = Timetable()
    daily_posts: bool = True
    """It has a post each day: in the daily's channel, or else where the day is opened."""
    was_offered: bool = False
    """An admin has been offered the day's post, or has found the setup."""

    @property
    def awaits_offer(self) -> bool:
        return self == Server(season=self.season)

    def posting_in(self, channel_id: int | None) -> Self:
        """To choose a daily channel is to want the day's post."""
        wanted = self.daily_posts or channel_id is not None
        return self._replace(daily_channel_id=channel_id, daily_posts=wanted)

    def chosen_game_on(self, day: int) -> Variant | None:
        return self.rotation[weekday_of(day)] or self.daily_rules

    def rotated(self, weekday: int, rules: Variant | None) -> Self:
        week = (rules if day == weekday else kept for day, kept in enumerate(self.rotation))
        return self._replace(rotation=tuple(week))

    def on_the_rota(self) -> Self:
        return self._replace(daily_rules=None, rotation=(None,) * WEEK_DAYS)

    def allows_public(self, request: Request) -> bool:
        return self.allows_public_in(request.channel_id, request.parent_channel_id)

    def allows_public_in(self, channel_id: int, parent_id: int | None) -> bool:
        allowed = self.public_channels
        return not allowed or channel_id in allowed or parent_id in allowed
