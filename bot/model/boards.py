"""Leaderboards, and a player's own figures."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple, Self

from bot.model.clock import DAY, date_of, time_of
from bot.model.counting import Result, Results, Streak
from bot.model.terms import Aids
from engine.games import VARIANTS
from engine.rules import Rules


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
        """Its name in storage, under which this week's board becomes last week's."""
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
    rules: Rules
    measure: Measure
    period: Period
    at: int
    """The moment from which the period is reckoned."""
    live: bool = False
    """Of the times of games with a move at the live table, which are on no other board of times."""
    unaided: bool = False

    @property
    def name(self) -> str:
        marks = ("-live" if self.live else "") + ("-unaided" if self.unaided else "")
        span = self.period.span(date_of(self.at // DAY))
        return f"{self.season}/{self.rules.key}/{self.measure}{marks}/{span}"

    def by(self, measure: Measure, *, live: bool = False, unaided: bool = False) -> Self:
        """The nearest board that there is: only times are kept apart, and only wins are marked."""
        return self._replace(
            measure=measure,
            live=live and measure is Measure.TIME,
            unaided=unaided and measure is not Measure.CARDS,
        )


class Entry(NamedTuple):
    """A result on one board. Lower scores and tiebreaks rank higher."""

    board: Board
    score: int
    tiebreak: int
    aids: Aids | None = None


def entries_of(result: Result, guild_id: int, season: int) -> Iterator[Entry]:
    """Where a solo game's peak stands."""
    rules, time, (cards, moves, _, at) = result.rules, result.time, result.peak
    for period in (Period.WEEK, Period.MONTH, Period.ALL):
        # Cards come home over time. Going by the deal keeps all of a game's in one week.
        dealt = Board(guild_id, season, rules, Measure.CARDS, period, time_of(result.id))
        yield Entry(dealt, -cards, moves)
        if cards < rules.size:
            continue
        won = dealt._replace(at=at)
        for unaided in {False, result.is_unaided}:
            times = won.by(Measure.TIME, live=result.live, unaided=unaided)
            yield Entry(times, time, moves, result.aids)
            yield Entry(won.by(Measure.MOVES, unaided=unaided), moves, time, result.aids)
            yield Entry(won.by(Measure.WINS, unaided=unaided), -1, time)


class Standing(NamedTuple):
    place: int
    player_id: int
    score: int
    """Time, moves, wins or cards home, by the board's measure."""
    tiebreak: int
    """Moves for time and for cards home; the best time for moves and for wins."""
    aids: Aids | None = None


class BoardPage(NamedTuple):
    board: Board
    number: int
    pages: int
    rows: list[Standing]
    own: Standing | None
    seasons: int
    names: Mapping[int, str] = MappingProxyType({})
    played: Sequence[Rules] = ()
    """The games that have a result in this period."""
    has_live_times: bool = False


class Champion(NamedTuple):
    rules: Rules
    player_id: int
    time: int
    names: Mapping[int, str]


class Figures(NamedTuple):
    rules: Rules
    played: int
    won: int
    best_time: int | None
    fewest_moves: int | None
    best_live_time: int | None = None


def tally(results: Results) -> list[Figures]:
    """Every game counts as played or won; only ranked wins set a best."""
    figures = []
    for rules in VARIANTS.values():
        if played := [r for r in results if r.rules is rules and r.is_played]:
            wins = [result for result in played if result.is_ranked_win]
            figures.append(
                Figures(
                    rules,
                    played=len(played),
                    won=sum(result.is_won for result in played),
                    best_time=min((win.time for win in wins if not win.live), default=None),
                    fewest_moves=min((win.peak.moves for win in wins), default=None),
                    best_live_time=min((win.time for win in wins if win.live), default=None),
                )
            )
    return figures


class Calendar(NamedTuple):
    """One player's dailies this month, by the day of the month."""

    today: date
    won: list[int]
    tried: list[int]
    """Played, and not won while it counted."""

    @classmethod
    def of(cls, days: Mapping[int, Result], today: int) -> Self:
        before = today - date_of(today).day
        month = {day - before: days[day] for day in sorted(days) if day > before}
        won = [day for day, result in month.items() if result.is_clean_win]
        tried = [day for day, result in month.items() if result.is_played and day not in won]
        return cls(date_of(today), won, tried)


class Profile(NamedTuple):
    figures: list[Figures]
    win_streak: Streak
    daily_streak: Streak
    recent_rules: Rules | None
    recent_times: list[int]
    """Of the latest win, and of those before it that compare with it."""
    calendar: Calendar | None = None
