"""A day has a deal and results, and a member has a habit. A `Timetable` counts the days."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.contests.daily.points import LeagueTable
from bot.errors import Refusal
from bot.model.clock import date_of
from bot.model.counting import Counts, Placings, Result, Streak
from bot.model.kinds import Kind, Seal
from bot.model.request import Request
from bot.model.view import Extra, GameView, Lines, TableView
from bot.text.wording import dead_end_banner, verdict_of
from engine.deals import Deal
from engine.grade import Grade
from engine.message import _
from engine.variant import Variant

DAILY = Kind(
    "daily",
    _("Daily deal"),
    has_medals=True,
    live_table=False,
    seal=Seal(
        _("the daily is over"),
        lambda what: _(
            "{what} must wait until the daily is over: others play this deal too.", what=what
        ),
    ),
)
DAY_POST, PODIUM = "day", "podium"
"""Posts of these kinds are about a day. Only database format 6 made podiums of their own."""
MAX_IGNORED = 3
"""Reminders stop once so many in a row have brought no play."""


class Daily(NamedTuple):
    id: int
    guild_id: int
    day: int
    rules: Variant
    deal: Deal
    by_plays: bool = True
    """One that an earlier version dealt is ranked by time."""


class DayView(NamedTuple):
    """It has a day's results, and none of its cards."""

    day: int
    rules: Variant
    grade: Grade | None
    by_plays: bool
    ends_at: int
    is_over: bool
    placings: Placings


def daily_streak(days: Set[int], today: int, excused: Set[int]) -> Streak:
    """Today breaks no streak until it is over, and an excused day never does."""
    runs: dict[int, int] = {}
    for day in sorted(days | excused):
        runs[day] = runs.get(day - 1, 0) + (day in days)
    return Streak(runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0))


class Calendar(NamedTuple):
    """It lists one player's dailies this month, by the day of the month."""

    today: date
    won: list[int]
    tried: list[int]
    """These were played, and not won while they counted."""


class Habit(NamedTuple):
    """It holds the days of one member's dailies in a server."""

    today: int
    played: frozenset[int]
    won: frozenset[int]
    """These were won while they counted."""
    in_time: frozenset[int]
    """These were begun on their own day or the next, and so keep a streak."""
    ended: frozenset[int]
    """These can be played no further, as when one was given up with no move."""
    excused: frozenset[int]
    """An outage or a change of zone cut these short."""

    @property
    def streak(self) -> Streak:
        return daily_streak(self.in_time, self.today, self.excused)

    @property
    def streak_to_save(self) -> int:
        """Return the length of a broken streak that playing yesterday's deal would mend."""
        yesterday = self.today - 1
        if yesterday in self.played | self.ended | self.excused:
            return 0
        return daily_streak(self.in_time, yesterday, self.excused).current

    @property
    def calendar(self) -> Calendar:
        before = self.today - date_of(self.today).day

        def this_month(days: frozenset[int]) -> list[int]:
            return sorted(day - before for day in days if day > before)

        won, tried = this_month(self.won), this_month(self.played - self.won)
        return Calendar(date_of(self.today), won, tried)


def has_second_wind(table: TableView) -> bool:
    """Once the day is over, the coach's Go back takes its place."""
    game = table.game
    return game.kind is DAILY and game.sealed and game.depth > 0 and bool(table.options.impasse)


@dataclass(frozen=True)
class DailyExtra(Extra):
    leader: Result | None

    def to_beat(self, game: GameView) -> str | None:
        if not (game.by_plays and game.counts_as is Counts.CONTEST):
            return None
        if self.leader is None:
            return _("no win yet today")
        return _("best today: {count}", count=self.leader.spent_at_peak)

    def banner(self, table: TableView) -> Lines | None:
        if has_second_wind(table) and table.options.stuck:
            return Lines(dead_end_banner(table), _("Undo, or take a second wind"))
        return None

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines | None:
        if not has_second_wind(table):
            return None
        return Lines(
            verdict_of(table) or last_press.headline,
            _("Second wind goes back, and counts as aided."),
        )


class Today(NamedTuple):
    board: DayView
    """It has finished games only."""
    tomorrow: Variant
    podium: DayView | None
    """It is of the last day that was played, unless an earlier post has shown that."""
    league: LeagueTable
    last_week: LeagueTable | None
    """Only a week's first post has it."""
    streak: int
    """Somebody won on this many days in a row."""
    solvers: list[int]
    names: Mapping[int, str]


class Reminder(NamedTuple):
    user_id: int
    guild_id: int
    channel_id: int
    """They asked in this channel."""
    hour: int
    """It goes by the server's zone."""
    locale: str
    due_at: int
    sent_day: int = 0
    ignored: int = 0
    """This many have been sent since they last played."""
    inbox_id: int | None = None


class Nudge(NamedTuple):
    ends_at: int
    streak: int
    streak_to_save: int
    channel_id: int
    message_id: int | None
    """This is the day's post, if there is one yet."""
    is_last: bool


def guild_of(request: Request) -> int:
    if request.guild_id is None:
        raise Refusal(_("The daily deal belongs to a server. Ask for it in one."))
    return request.guild_id
