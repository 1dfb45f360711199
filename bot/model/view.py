"""Front ends show this one view of a game. It holds no unseen card and no secret code."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple, Self

from bot.model.choice import Choice
from bot.model.counting import Counts, Result
from bot.model.scene import Scene
from bot.model.terms import DEFAULT_PREFERENCES, Par, Preference, Seats
from engine.advice import StockPlay
from engine.forced import Impasse
from engine.moves import Line, Move
from engine.position import Seen


class Crewmate(NamedTuple):
    user_id: int
    invited: bool
    moves: int


class Role(StrEnum):
    PLAYER = "player"
    GUEST = "guest"
    WATCHER = "watcher"


@dataclass(frozen=True, kw_only=True)
class GameFacts(Result):
    """These facts of a game give away none of its cards."""

    guild_id: int | None
    """The game began in this server, and counts there."""
    channel_id: int
    updated_at: int
    message_id: int | None = None
    shown_in: int | None = None
    """This server's members can see its message now."""
    season: int = 1
    proven: bool = False
    private: bool = False
    buttons_only: bool = False
    """Its contest has forbidden the live table."""
    revision: int = 0
    depth: int = 0
    """Undo can take back so many clicks."""
    redos: int = 0
    """Redo can play so many clicks again."""
    started_at: int | None = None
    scene: Scene = Scene()
    coached: bool = False
    seats: Seats = Seats.NOBODY
    mover_id: int | None = None
    takes_suggestions: bool = True
    preferences: Preference = DEFAULT_PREFERENCES
    """These are the player's. Like the fields below, they are saved apart from the game."""
    player_name: str = ""
    """This is their name in the server where the table shows. It is users' text."""
    cheers: int = 0
    votes: int = 0

    @property
    def time(self) -> int:
        """Return the time from the clock's start to the end, or 0 until it has both."""
        return self.ended_at - self.started_at if self.started_at and self.ended_at else 0

    @property
    def has_guests(self) -> bool:
        return self.seats is not Seats.NOBODY

    @property
    def allows_live(self) -> bool:
        return self.kind.live_table and not self.buttons_only

    @property
    def is_guided(self) -> bool:
        """Its useful moves are marked, and come first."""
        return self.kind.guides and Preference.GUIDES in self.preferences

    @property
    def can_be_shared(self) -> bool:
        """Others can see it, and so vote on it or be given a seat."""
        return not (self.kind.is_contest or self.private or self.guild_id is None)

    def role_of(self, user_id: int, crew: Sequence[Crewmate]) -> Role:
        if user_id == self.player_id:
            return Role.PLAYER
        is_invited = any(mate.user_id == user_id and mate.invited for mate in crew)
        if self.seats is Seats.EVERYONE or (self.seats is Seats.INVITED and is_invited):
            return Role.GUEST
        return Role.WATCHER


@dataclass(frozen=True, kw_only=True)
class GameView(GameFacts):
    seen: Seen
    counts_as: Counts
    sealed: bool
    code: str | None
    """It is None while anyone could still use it to cheat, and for a constructed deal."""


class Options(NamedTuple):
    moves: Sequence[tuple[Move, bool]] = ()
    """Every legal move is here, best first, each with whether it is useful."""
    impasse: Impasse | None = None
    can_finish: bool = False
    stock_plays: Sequence[StockPlay] = ()
    """Every play of a seen card that drawing would bring up is here, best first."""
    standouts: Collection[Line] = ()

    @property
    def stuck(self) -> bool:
        return self.impasse is not None and self.impasse.is_dead_end

    def unmarked(self) -> Self:
        """Take away all that tells a good move from a bad one."""
        plays = [play._replace(useful=False) for play in self.stock_plays]
        moves = [(move, False) for move, _ in self.moves]
        return self._replace(moves=moves, stock_plays=plays, standouts=())


class Awards(NamedTuple):
    best_time: bool
    fewest_moves: bool
    """Aided wins have bests of their own."""
    place: int
    """This win left its player here on the server's all-time board of times, if not 0."""


class Suggestion(NamedTuple):
    move: Choice
    votes: int
    voters: tuple[int, ...] = ()


class Offer(Flag):
    NOTHING = 0
    DRAW = auto()
    SKIP = auto()
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    FINISH = auto()
    REVIEW = auto()
    """It ends a game at an impasse, and reviews it."""
    GO_BACK = auto()
    COACH = auto()
    """It asks the coach again, who has nothing on show."""
    CO_OP = auto()
    LIVE_TABLE = auto()


class Lines(NamedTuple):
    """Each fits one line of a phone, in every language, so that the buttons below never move."""

    headline: str
    detail: str = ""


class Extra:
    """A contest adds this to its tables. Where a method returns None, the usual words stand."""

    def standing(self, game: GameView) -> str | None:
        return None

    def banner(self, table: "TableView") -> Lines | None:
        return None

    def status(self, table: "TableView", last_press: Lines, *, on_page: bool) -> Lines | None:
        return None

    def to_beat(self, game: GameView) -> str | None:
        """Name a score to aim at, which an open table shows in place of its clock."""
        return None

    def deadline(self, game: GameView) -> int | None:
        return game.sealed_until or None


class TableView(NamedTuple):
    game: GameView
    options: Options
    offers: Offer = Offer.NOTHING
    suggestions: Sequence[Suggestion] = ()
    cheerers: Sequence[int] = ()
    crew: Sequence[Crewmate] = ()
    names: Mapping[int, str] = MappingProxyType({})
    """These are those people's names, where known. They are users' text."""
    awards: Awards | None = None
    par: Par | None = None
    """It is given only once the game is over."""
    extra: Extra = Extra()
    time_to_beat: int | None = None
    """This time leads the week's board that an open, ranked game would enter."""
    stale: bool = False
    """It answers a press that came too late, and so did nothing."""

    def role_of(self, user_id: int) -> Role:
        return self.game.role_of(user_id, self.crew)
