"""A server has settings and a timetable, by which a day is its date there, counted from 1970."""

from datetime import datetime, time
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from bot.model.clock import DAY, SECOND, date_of, day_of
from bot.model.request import Request

SHORTEST_DAY = DAY // 2
"""A move east is made up over as many short days as it takes, so that no date is skipped."""
GRACE_DAYS = 30
"""A server's data waits this long, in case the bot is added back."""


class Era(NamedTuple):
    """An era is the time that a server spends in one zone."""

    zone: str
    since: int
    first_day: int
    first_day_ends_at: int

    def end_of(self, day: int) -> int:
        if day == self.first_day:
            return self.first_day_ends_at
        earliest = self.first_day_ends_at + (day - self.first_day) * SHORTEST_DAY
        return max(_moment(self.zone, day + 1), earliest)


_UTC = Era("UTC", since=0, first_day=0, first_day_ends_at=DAY)


class Timetable(NamedTuple):
    """It keeps every change of zone, so that a moment stays in the day that it was in."""

    changes: tuple[Era, ...] = ()

    @property
    def zone(self) -> str:
        return self.changes[-1].zone if self.changes else _UTC.zone

    def day_at(self, at: int) -> int:
        era = next((era for era in reversed(self.changes) if era.since <= at), _UTC)
        day = max(era.first_day, at // DAY - 2)
        while era.end_of(day) <= at:
            day += 1
        return day

    def end_of(self, day: int) -> int:
        era = next((era for era in reversed(self.changes) if era.first_day <= day), _UTC)
        return era.end_of(day)

    @property
    def shortened_days(self) -> frozenset[int]:
        """A move east shortens them. One can fall between two plays that are 24 hours apart."""
        following = (era.first_day + n for era in self.changes for n in (1, 2, 3))
        return frozenset(day for day in following if self.end_of(day) - self.end_of(day - 1) < DAY)

    def next_time(self, hour: int, after: int) -> int:
        today = _local_day(self.zone, after)
        return next(at for n in range(3) if (at := _moment(self.zone, today + n, hour)) > after)

    def moved_to(self, zone: str, now: int, *, keep_today: bool) -> Self:
        """A day that is kept ends when members were told that it would, and the next one follows.

        Otherwise it is at once the date that it is in the new zone.
        """
        if zone == self.zone:
            return self
        if keep_today:
            today = self.day_at(now)
            era = Era(zone, now, today, self.end_of(today))
        else:
            today = _local_day(zone, now)
            era = Era(zone, now, today, _moment(zone, today + 1))
        return self._replace(changes=(*self.changes, era))


def _moment(zone: str, day: int, hour: int = 0) -> int:
    return int(datetime.combine(date_of(day), time(hour), ZoneInfo(zone)).timestamp()) * SECOND


def _local_day(zone: str, at: int) -> int:
    return day_of(datetime.fromtimestamp(at // SECOND, ZoneInfo(zone)).date())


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
