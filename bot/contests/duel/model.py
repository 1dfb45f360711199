"""These values hold a duel's terms, and say how it is decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.contests.match.model import Match
from bot.model.clock import DAY
from bot.model.counting import Results, in_order
from bot.model.kinds import Kind, Seal
from engine.message import _

DUEL = Kind(
    "duel",
    _("Duel"),
    live_table=False,
    seal=Seal(
        _("the duel is over"),
        lambda what: _(
            "{what} must wait until the duel is over: your rival plays this deal too.", what=what
        ),
        lifts_early_with=2,
        hides_results=True,
    ),
)
DUEL_POST, ACCEPTANCE_NOTICE = "duel", "duel-accepted"
DUEL_TIME = DAY
"""An invitation waits this long, and then both have as long again from its acceptance."""


class Answer(StrEnum):
    """It says what has become of an invitation. The values are stored."""

    OPEN = "open"
    """Anyone may accept it."""
    AWAITED = "awaited"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Phase(Enum):
    UNANSWERED = auto()
    PLAYING = auto()
    DECIDED = auto()
    VOID = auto()
    """It lapsed or was turned down, or a duellist has deleted their data. It counts for nothing."""

    @property
    def is_over(self) -> bool:
        return self in (Phase.DECIDED, Phase.VOID)


@dataclass(frozen=True, kw_only=True)
class Duel(Match):
    answer: Answer
    invited_at: int
    inviter_id: int | None
    rival_id: int | None
    is_lost: bool = False
    """It has no message and none is on its way, so nobody can answer it or call it off."""
    by_plays: bool = True
    """One that an earlier version dealt is ranked by time."""

    @property
    def duellists(self) -> list[int]:
        return [user_id for user_id in (self.inviter_id, self.rival_id) if user_id]

    def phase(self, results: Results, now: int) -> Phase:
        is_whole = self.inviter_id and (self.rival_id or self.answer is Answer.OPEN)
        if not is_whole or self.answer in (Answer.DECLINED, Answer.WITHDRAWN):
            return Phase.VOID
        if self.answer is not Answer.ACCEPTED:
            return Phase.UNANSWERED if now < self.deadline else Phase.VOID
        both_ended = len(results) == 2 and all(result.ended_at for result in results)
        return Phase.DECIDED if both_ended or now >= self.deadline else Phase.PLAYING


def winner_of(results: Results) -> int | None:
    """Return None for a draw, and if neither has scored."""
    placed = in_order(results)
    is_level = len(placed) == 2 and placed[0].score == placed[1].score
    return placed[0].player_id if placed and not is_level else None


class DuelView(NamedTuple):
    """The channel may know this much of a duel. It has no result until the duel is decided."""

    duel: Duel
    phase: Phase
    playing: Sequence[int]
    finished: Sequence[int]
    names: Mapping[int, str]
    results: Results = ()
    """The winner's comes first."""
    score: tuple[int, int] = (0, 0)
    """These are the inviter's wins and the rival's against each other, up to this duel."""
