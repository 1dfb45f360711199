"""The day's post shows these facts."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.contests.daily.league.model import LeagueTable
from bot.contests.daily.model import DayView
from engine.variant import Variant

DAY_POST, PODIUM = "day", "podium"
"""Posts of these kinds are about a day. Only database format 6 made podiums of their own."""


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
