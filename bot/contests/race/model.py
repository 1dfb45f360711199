"""These values describe a race's terms, its stages and its people."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from bot.model.game import Game
from bot.model.kinds import Kind, Seal
from bot.model.view import GameView, view_of
from engine.message import _
from engine.variant import Variant

RACE = Kind(
    "race",
    _("Race"),
    has_medals=True,
    seal=Seal(
        _("the race is over"),
        lambda what: _(
            "{what} must wait until the race is over: others play this deal too.", what=what
        ),
        lifts_early_with=1,
    ),
)
RACE_POST, START_NOTICE = "race", "race-start"
"""These are its kinds of post."""
MIN_RACERS, MAX_RACERS = 2, 8


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class Race(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    time_limit: int
    started_at: int | None
    deadline: int
    """The lobby closes then or, once the race has started, time is up."""
    rematch_id: int | None
    stage: Stage
    rules: Variant
    allows_live: bool = False
    message_id: int | None = None


class RaceView(NamedTuple):
    race: Race
    racers: list[int]
    games: list[GameView]
    """It leaves out those that are struck, or whose player has left the server."""
    names: Mapping[int, str]


class RaceState(NamedTuple):
    """This holds a race together with its people."""

    race: Race
    racers: list[int]
    """They are in the order that they joined, and the first is the host."""
    games: list[Game]
    """The leader's comes first. There are none until the start."""
    names: Mapping[int, str] = MappingProxyType({})

    def view(self, now: int) -> RaceView:
        games = [view_of(game, now) for game in self.games if not (game.struck or game.departed)]
        return RaceView(self.race, self.racers, games, self.names)
