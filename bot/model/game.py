"""This is a game as it is saved, hidden cards and all. Front ends show a `GameView` instead."""

from dataclasses import dataclass, field
from operator import attrgetter

from bot.model import kinds
from bot.model.counting import Result
from bot.model.kinds import Kind
from bot.model.posts import TABLE, Post
from bot.model.preferences import DEFAULT_PREFERENCES, Preference
from bot.model.scene import Scene
from bot.model.terms import Aids, Peak, Practice, Seats, Status
from engine.position import Position, Seen, seen_by_player
from engine.puzzles.judge import face_up
from engine.variant import Variant

_result_fields = attrgetter(*Result._fields)


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    player_id: int
    guild_id: int | None
    """The game began in this server, and counts there."""
    rules: Variant
    position: Position
    channel_id: int
    updated_at: int
    message_id: int | None = None
    code: str | None = None
    proven: bool = False
    private: bool = False
    kind: Kind = kinds.SOLO
    contest_id: int | None = None
    sealed_until: int = 0
    """Until then others may still be playing this deal, so nothing may give it away."""
    season: int = 1
    practice: Practice | None = None
    struck: bool = False
    status: Status = Status.OPEN
    revision: int = 0
    depth: int = 0
    """Undo can take back so many clicks."""
    moves: int = 0
    plays: int | None = None
    """They are counted only where a contest ranks by them."""
    started_at: int | None = None
    ended_at: int | None = None
    peak: Peak = field(default_factory=Peak)
    scene: Scene = field(default_factory=Scene)
    coached: bool = False
    seats: Seats = Seats.NOBODY
    mover_id: int | None = None
    takes_suggestions: bool = True
    settings: Preference = DEFAULT_PREFERENCES
    """These are the player's. Like `cheers` and `votes`, they are saved apart from the game."""
    player_name: str = ""
    """This is their name in the server where the table shows. It is users' text."""
    cheers: int = 0
    votes: int = 0
    redos: int = 0
    """Redo can play so many clicks again."""
    aids: Aids | None = None
    """A game from before aids were counted has None."""
    departed: bool = False
    """Its player is known to have left the server where it counts."""
    counted: bool = True
    """Its contest may keep it out of stats, as when it has found no rival."""
    live: bool = False
    """A move was made at the live table."""
    buttons_only: bool = False
    """Its contest has forbidden the live table."""
    shown_in: int | None = None
    """This server's members can see its message now."""

    @property
    def seen(self) -> Seen:
        return (face_up if self.kind.face_up else seen_by_player)(self.position)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def has_guests(self) -> bool:
        return self.seats is not Seats.NOBODY

    @property
    def allows_live(self) -> bool:
        return self.kind.live_table and not self.buttons_only

    @property
    def result(self) -> Result:
        return Result._make(_result_fields(self))

    @property
    def post(self) -> Post:
        place = self.shown_in or 0, self.channel_id, self.message_id
        return Post(TABLE, self.id, *place, about=self.revision)

    @property
    def ranked(self) -> bool:
        return self.result.is_ranked

    @property
    def time(self) -> int:
        """Return the time from the clock's start to the end, or 0 until it has both."""
        if self.started_at is None or self.ended_at is None:
            return 0
        return self.ended_at - self.started_at

    def is_sealed(self, now: int) -> bool:
        return now < self.sealed_until

    def counts(self, now: int) -> bool:
        """Say whether a move made now stands on some board."""
        return self.result.scores_at(now)
