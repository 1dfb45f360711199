"""These values name the leaderboards, and say where a result stands on them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple, Self

from bot.model.clock import date_of, time_of
from bot.model.counting import Result
from bot.model.server import Timetable
from bot.model.terms import Aids
from engine.variant import Variant


class Measure(StrEnum):
    TIME = "time"
    MOVES = "moves"
    WINS = "wins"
    CARDS = "cards"


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    LAST_WEEK = "last-week"
    LAST_MONTH = "last-month"

    def span(self, today: date) -> str:
        """Return its name in storage, under which this week's board becomes last week's."""
        match self:
            case Period.WEEK:
                return today.strftime("%G-W%V")
            case Period.MONTH:
                return today.strftime("%Y-%m")
            case Period.LAST_WEEK:
                return Period.WEEK.span(today - timedelta(weeks=1))
            case Period.LAST_MONTH:
                return Period.MONTH.span(today - timedelta(today.day))
        return self.value


class Board(NamedTuple):
    guild_id: int
    season: int
    rules: Variant
    measure: Measure
    period: Period
    day: int
    """The period is reckoned from this day of the server's."""
    live: bool = False
    """It ranks the times of games with a move at the live table, apart from all others."""
    unaided: bool = False

    @property
    def name(self) -> str:
        marks = ("-live" if self.live else "") + ("-unaided" if self.unaided else "")
        span = self.period.span(date_of(self.day))
        return f"{self.season}/{self.rules.key}/{self.measure}{marks}/{span}"

    def by(self, measure: Measure, *, live: bool = False, unaided: bool = False) -> Self:
        """Return the nearest board there is: only times are kept apart, and only wins marked."""
        return self._replace(
            measure=measure,
            live=live and measure is Measure.TIME,
            unaided=unaided and measure is not Measure.CARDS,
        )


class Entry(NamedTuple):
    """It places a result on one board. Lower tiers, then scores, then tiebreaks rank higher."""

    board: Board
    tier: int
    """This is -1 for a win that stands above the aided ones. On a board of wins, tiers add up."""
    score: int
    tiebreak: int
    aids: Aids | None = None


def entries_of(
    result: Result, guild_id: int, season: int, timetable: Timetable, periods: Sequence[Period]
) -> Iterator[Entry]:
    rules, time, (cards, moves, _, at, _) = result.rules, result.time_at_peak, result.peak
    tier = -result.is_top_win
    dealt_on, reached_on = timetable.day_at(time_of(result.id)), timetable.day_at(at)
    for period in periods:
        # Cards come home over time. Going by the deal keeps all of a game's in one week.
        dealt = Board(guild_id, season, rules, Measure.CARDS, period, dealt_on)
        yield Entry(dealt, tier, -cards, moves, result.aids if cards == rules.goal.cards else None)
        if cards < rules.goal.cards:
            continue
        won = dealt._replace(day=reached_on)
        for unaided in {False, result.is_unaided}:
            times = won.by(Measure.TIME, live=result.live, unaided=unaided)
            yield Entry(times, tier, time, moves, result.aids)
            yield Entry(won.by(Measure.MOVES, unaided=unaided), tier, moves, time, result.aids)
            yield Entry(won.by(Measure.WINS, unaided=unaided), tier, -1, time)


class Standing(NamedTuple):
    place: int
    player_id: int
    score: int
    """This is the time, moves, wins or cards home, by the board's measure."""
    tiebreak: int
    """This is moves for time and for cards home, and the best time for moves and for wins."""
    top_wins: int = 0
    """So many of the wins that the row stands for were not aided."""
    aids: Aids | None = None


class BoardPage(NamedTuple):
    board: Board
    number: int
    pages: int
    rows: list[Standing]
    own: Standing | None
    seasons: int
    names: Mapping[int, str] = MappingProxyType({})
    played: Sequence[Variant] = ()
    """These games have a result in this period."""
    has_live_times: bool = False


class Champion(NamedTuple):
    rules: Variant
    player_id: int
    time: int
    names: Mapping[int, str]
