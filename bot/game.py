"""A game as it is saved. Times are Unix milliseconds by Discord's clock."""

from dataclasses import dataclass, field
from enum import Flag, StrEnum
from typing import NamedTuple

from engine.position import Position, Seen, seen_by_player
from engine.rules import Rules
from render.marks import Mark

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE


class Setting(Flag):
    """A player's preferences. The values are stored, so they must not change."""

    GUIDES = 1
    AUTOPLAY = 2
    FOUR_COLOUR = 4
    TEXT_MODE = 8


DEFAULT_SETTINGS = Setting.GUIDES


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    GIVEN_UP = "given-up"


class Kind(StrEnum):
    SOLO = "solo"
    DAILY = "daily"
    RACE = "race"


class Practice(StrEnum):
    """Why a game is not ranked."""

    CHOSEN_DEAL = "chosen deal"
    RETRY = "second try"
    COACHED = "coached"
    CO_OP = "co-op"


class Seats(StrEnum):
    """Who may move besides the player."""

    NOBODY = "nobody"
    INVITED = "invited"
    EVERYONE = "everyone"


class Panel(StrEnum):
    """Which controls a table shows."""

    PLAY = "play"
    MORE = "more"
    CO_OP = "co-op"
    CONFIRM_COACH = "coach"
    CONFIRM_RESTART = "restart"
    CONFIRM_GIVE_UP = "give-up"


class Scene(NamedTuple):
    """What the table shows besides the cards. It is saved so that any redraw shows the same."""

    note: str = ""
    marks: tuple[Mark, ...] = ()
    panel: Panel = Panel.PLAY
    menu_page: int = 0
    rewind_to: int | None = None
    """The coach offers to go back to the position after this many moves."""


class Peak(NamedTuple):
    """The most cards that were home while the game counted, and what it took to get them there."""

    cards: int = 0
    moves: int = 0
    time: int = 0
    at: int = 0


class Request(NamedTuple):
    """Who asked, where and when. Its id is Discord's, and names whatever the request creates."""

    id: int
    user_id: int
    guild_id: int | None
    channel_id: int
    at: int


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    player_id: int
    guild_id: int | None
    """The server where it began, and counts."""
    rules: Rules
    position: Position
    channel_id: int
    updated_at: int
    message_id: int | None = None
    code: str | None = None
    proven: bool = False
    private: bool = False
    kind: Kind = Kind.SOLO
    contest_id: int | None = None
    sealed_until: int = 0
    """Until then others may still be playing this deal, so nothing may give it away."""
    season: int = 1
    practice: Practice | None = None
    struck: bool = False
    status: Status = Status.OPEN
    revision: int = 0
    depth: int = 0
    """Clicks that Undo can take back."""
    moves: int = 0
    started_at: int | None = None
    ended_at: int | None = None
    peak: Peak = field(default_factory=Peak)
    scene: Scene = field(default_factory=Scene)
    coached: bool = False
    seats: Seats = Seats.NOBODY
    mover_id: int | None = None
    takes_suggestions: bool = True
    # Read along with the game, but saved elsewhere:
    settings: Setting = DEFAULT_SETTINGS
    cheers: int = 0
    votes: int = 0

    @property
    def seen(self) -> Seen:
        return seen_by_player(self.position)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def ranked(self) -> bool:
        return self.kind is Kind.SOLO and self.practice is None and not self.struck

    @property
    def time(self) -> int:
        """From the first move to the end; 0 until it has both."""
        return (
            0
            if self.started_at is None or self.ended_at is None
            else self.ended_at - self.started_at
        )

    def is_sealed(self, now: int) -> bool:
        return now < self.sealed_until

    def counts(self, now: int) -> bool:
        """Whether a move made now stands on some board."""
        return self.practice is None and (self.kind is Kind.SOLO or self.is_sealed(now))
