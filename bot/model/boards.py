"""Leaderboards, and a player's own figures."""

from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.model.clock import SECOND
from bot.model.counting import Results, Streak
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


_PERIOD_FORMATS = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}


class Board(NamedTuple):
    guild_id: int
    season: int
    rules: Rules
    measure: Measure
    period: Period
    at: int
    """A moment in the week or month."""

    @property
    def name(self) -> str:
        span = datetime.fromtimestamp(self.at // SECOND, UTC).strftime(_PERIOD_FORMATS[self.period])
        return f"{self.season}/{self.rules.key}/{self.measure}/{span}"


class Standing(NamedTuple):
    place: int
    player_id: int
    score: int
    """Time, moves, wins or cards home, by the board's measure."""
    tiebreak: int
    """Moves for time and for cards home; the best time for moves and for wins."""


class BoardPage(NamedTuple):
    board: Board
    number: int
    pages: int
    rows: list[Standing]
    own: Standing | None
    seasons: int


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


def tally(results: Results) -> list[Figures]:
    """Every game counts as played or won; only ranked wins set a best."""
    figures = []
    for rules in VARIANTS.values():
        if played := [r for r in results if r.rules is rules and r.is_played]:
            peaks = [result.peak for result in played if result.is_ranked_win]
            time = min((peak.time for peak in peaks), default=None)
            moves = min((peak.moves for peak in peaks), default=None)
            figures.append(Figures(rules, len(played), sum(r.is_won for r in played), time, moves))
    return figures


class Profile(NamedTuple):
    figures: list[Figures]
    win_streak: Streak
    daily_streak: Streak
    recent_rules: Rules | None
    recent_times: list[int]
    """Of the latest wins in one variant, since times in different games do not compare."""
