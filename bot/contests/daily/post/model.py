"""What the day's post shows."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.contests.daily.league.model import LeagueTable
from bot.contests.daily.model import DayView

DAY_POST, PODIUM = "day", "podium"
"""Posts of these kinds are about a day. Only database format 6 made podiums of their own."""


class Today(NamedTuple):
    """All that the day's post shows."""

    board: DayView
    """With finished games only."""
    podium: DayView | None
    """Of the last day that was played, unless an earlier post has shown it."""
    league: LeagueTable
    last_week: LeagueTable | None
    """On a week's first post."""
    streak: int
    """Days in a row on which somebody won."""
    solvers: list[int]
    """Of today's puzzle."""
    names: Mapping[int, str]
