"""Dailies and races. A day is a count of UTC days since 1970."""

from enum import StrEnum
from typing import NamedTuple

from bot.model.clock import DAY
from bot.model.game import Game
from bot.model.view import GameView, view_of
from engine.deals import Deal
from engine.rules import Rules

MIN_RACERS, MAX_RACERS = 2, 8


class Daily(NamedTuple):
    id: int
    guild_id: int
    day: int
    rules: Rules
    deal: Deal

    @property
    def ends_at(self) -> int:
        return (self.day + 1) * DAY


class DayView(NamedTuple):
    """A day's results, without its cards."""

    id: int
    day: int
    rules: Rules
    ends_at: int
    is_over: bool
    games: list[GameView]


class DayBoard(NamedTuple):
    daily: Daily
    games: list[Game]

    def view(self, now: int) -> DayView:
        daily, games = self.daily, [view_of(game, now) for game in self.games]
        return DayView(daily.id, daily.day, daily.rules, daily.ends_at, now >= daily.ends_at, games)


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
    stage: Stage
    rules: Rules


class RaceView(NamedTuple):
    race: Race
    racers: list[int]
    games: list[GameView]
    clock: int
    """How long it has run."""


class RaceState(NamedTuple):
    """A race and its people."""

    race: Race
    racers: list[int]
    """In the order that they joined. The first is the host."""
    games: list[Game]
    """The leader's first. Empty until the start."""

    def view(self, now: int) -> RaceView:
        clock = max(0, now - (self.race.started_at or now))
        return RaceView(self.race, self.racers, [view_of(game, now) for game in self.games], clock)
