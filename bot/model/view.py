"""Front ends show this one view of a game. It holds no unseen card and no secret code."""

from collections.abc import Collection, Mapping, Sequence
from enum import Flag, StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple, Self

from bot.model.choice import Choice
from bot.model.counting import Counts, Result
from bot.model.game import Game
from bot.model.kinds import Kind
from bot.model.preferences import Preference
from bot.model.scene import Scene
from bot.model.terms import Aids, Par, Peak, Practice, Seats, Status
from engine.advice import StockPlay
from engine.impasse import Impasse
from engine.moves import Line, Move
from engine.position import Seen
from engine.variant import Variant


class GameView(NamedTuple):
    id: int
    revision: int
    player_id: int
    player_name: str
    guild_id: int | None
    channel_id: int
    message_id: int | None
    rules: Variant
    seen: Seen
    scene: Scene
    preferences: Preference
    result: Result
    counts_as: Counts
    kind: Kind
    contest_id: int | None
    status: Status
    practice: Practice | None
    sealed: bool
    sealed_until: int
    code: str | None
    """It is None while anyone could still use it to cheat, and for a constructed deal."""
    proven: bool
    private: bool
    live: bool
    moves: int
    started_at: int | None
    updated_at: int
    time: int
    peak: Peak
    aids: Aids | None
    can_undo: bool
    can_redo: bool
    coached: bool
    seats: Seats
    mover_id: int | None
    takes_suggestions: bool
    cheers: int

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def is_guided(self) -> bool:
        """Its useful moves are marked, and come first."""
        return self.kind.guides and Preference.GUIDES in self.preferences

    @property
    def can_be_shared(self) -> bool:
        """Others can see it, and so vote on it or be given a seat."""
        return not (self.kind.is_contest or self.private or self.guild_id is None)


def view_of(game: Game, now: int) -> GameView:
    sealed, result = game.is_sealed(now), game.result
    return GameView(
        id=game.id,
        revision=game.revision,
        player_id=game.player_id,
        player_name=game.player_name,
        guild_id=game.guild_id,
        channel_id=game.channel_id,
        message_id=game.message_id,
        rules=game.rules,
        seen=game.seen,
        scene=game.scene,
        preferences=game.settings,
        result=result,
        counts_as=result.counts_as(now),
        kind=game.kind,
        contest_id=game.contest_id,
        status=game.status,
        practice=game.practice,
        sealed=sealed,
        sealed_until=game.sealed_until,
        code=None if game.is_open or sealed else game.code,
        proven=game.proven,
        private=game.private,
        live=game.live,
        moves=game.moves,
        started_at=game.started_at,
        updated_at=game.updated_at,
        time=game.time,
        peak=game.peak,
        aids=game.aids,
        can_undo=game.depth > 0,
        can_redo=game.redos > 0,
        coached=game.coached,
        seats=game.seats,
        mover_id=game.mover_id,
        takes_suggestions=game.takes_suggestions,
        cheers=game.cheers,
    )


class Options(NamedTuple):
    """These are the plays that a position allows."""

    moves: Sequence[tuple[Move, bool]] = ()
    """Every legal move is here, best first, each with whether it is useful."""
    impasse: Impasse | None = None
    can_finish: bool = False
    stock_plays: Sequence[StockPlay] = ()
    """Every play of a seen card that drawing would bring up is here, best first."""
    standouts: Collection[Line] = ()
    """These plays are better than the others, and are marked as such."""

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
    place: int | None
    """This win left its player here on the server's all-time board of times."""


class Suggestion(NamedTuple):
    move: Choice
    votes: int
    voters: tuple[int, ...] = ()


class Crewmate(NamedTuple):
    user_id: int
    invited: bool
    moves: int


class Offer(Flag):
    """A table offers these besides its cards' moves."""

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


class Role(StrEnum):
    PLAYER = "player"
    GUEST = "guest"
    WATCHER = "watcher"


class Lines(NamedTuple):
    """Each fits one line of a phone, in every language, so that the buttons below never move."""

    headline: str
    detail: str = ""


class Extra:
    """A contest adds this to its tables. Where a method returns None, the usual words stand."""

    def standing(self, game: GameView) -> str | None:
        """Say what the game counts as."""
        return None

    def banner(self, table: "TableView") -> Lines | None:
        return None

    def status(self, table: "TableView", last_press: Lines, *, on_page: bool) -> Lines | None:
        return None

    def to_beat(self, game: GameView) -> str | None:
        """Name a score to aim at, which an open table shows in place of its clock."""
        return None

    def deadline(self, game: GameView) -> int | None:
        """Return the moment that the table counts down to."""
        return game.sealed_until or None


class TableView(NamedTuple):
    """It holds a game, what that offers, and the people at its table. A front end lays it out."""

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

    def role_of(self, user_id: int) -> Role:
        return role_at(self.game, self.crew, user_id)


def role_at(game: Game | GameView, crew: Sequence[Crewmate], user_id: int) -> Role:
    if user_id == game.player_id:
        return Role.PLAYER
    is_invited = any(mate.user_id == user_id and mate.invited for mate in crew)
    if game.seats is Seats.EVERYONE or (game.seats is Seats.INVITED and is_invited):
        return Role.GUEST
    return Role.WATCHER
