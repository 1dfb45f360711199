"""These values describe a race's terms, its stages and its people."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.contests.match.model import Match
from bot.model.counting import Results
from bot.model.kinds import Kind, Seal
from bot.model.view import GameView
from engine.message import _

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
MIN_RACERS, MAX_RACERS = 2, 8


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


@dataclass(frozen=True, kw_only=True)
class Race(Match):
    time_limit: int
    stage: Stage = Stage.LOBBY
    started_at: int | None = None
    rematch_id: int | None = None
    allows_live: bool = False
    message_id: int | None = None

    def ending(self, racers: Sequence[int], played: Results, now: int) -> Stage | None:
        late = now >= self.deadline
        if self.stage is Stage.LOBBY and (late or not racers):
            return Stage.CANCELLED
        if self.stage is Stage.RUNNING and (late or not any(each.is_open for each in played)):
            return Stage.OVER
        return None


class RaceView(NamedTuple):
    race: Race
    racers: list[int]
    """They are in the order that they joined, and the first is the host."""
    games: list[GameView]
    """The leader's comes first. Those that are struck, or whose player has left, are left out."""
    names: Mapping[int, str]
