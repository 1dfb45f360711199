"""Dailies and races. A day is as the server's `Timetable` counts it."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from bot.model.counting import Placings
from bot.model.game import Game
from bot.model.league import LeagueTable
from bot.model.view import GameView, view_of
from engine.deals import Deal
from engine.variant import Variant

MIN_RACERS, MAX_RACERS = 2, 8


class Daily(NamedTuple):
    id: int
    guild_id: int
    day: int
    rules: Variant
    deal: Deal


class DayView(NamedTuple):
    """A day's results, without its cards."""

    day: int
    rules: Variant
    ends_at: int
    is_over: bool
    placings: Placings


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


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class Race(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    time_limit: int
    started_at: int | None
    deadline: int
    """When the lobby closes or, once started, when time is up."""
    rematch_id: int | None
    gun_id: int | None
    """The message that told the racers of the start."""
    stage: Stage
    rules: Variant
    allows_live: bool = False


class RaceView(NamedTuple):
    race: Race
    racers: list[int]
    games: list[GameView]
    """Without those that are struck, or whose player has left the server."""
    names: Mapping[int, str]


class RaceState(NamedTuple):
    """A race and its people."""

    race: Race
    racers: list[int]
    """In the order that they joined. The first is the host."""
    games: list[Game]
    """The leader's first. Empty until the start."""
    names: Mapping[int, str] = MappingProxyType({})

    def view(self, now: int) -> RaceView:
        games = [view_of(game, now) for game in self.games if not (game.struck or game.departed)]
        return RaceView(self.race, self.racers, games, self.names)
