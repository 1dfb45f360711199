"""Duels: two members play one sealed deal, each in their own time."""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.clock import DAY, SECOND, time_of
from bot.model.counting import Results, in_order
from engine.variant import Variant

DUEL_TIME = DAY
_POSTING_TIME = 30 * SECOND


class Answer(StrEnum):
    """What has become of a challenge. The values are stored."""

    OPEN = "open"
    """To anyone."""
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


class Duel(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    answer: Answer
    deadline: int
    rules: Variant
    challenger_id: int | None
    rival_id: int | None

    @property
    def duellists(self) -> list[int]:
        return [user_id for user_id in (self.challenger_id, self.rival_id) if user_id]

    def is_lost(self, now: int) -> bool:
        """Its message was never posted, so nobody can answer it or call it off."""
        return self.message_id is None and now > time_of(self.id) + _POSTING_TIME

    def phase(self, results: Results, now: int) -> Phase:
        is_whole = len(self.duellists) == (1 if self.answer is Answer.OPEN else 2)
        if not is_whole or self.answer in (Answer.DECLINED, Answer.WITHDRAWN):
            return Phase.VOID
        if self.answer is not Answer.ACCEPTED:
            return Phase.UNANSWERED if now < self.deadline else Phase.VOID
        both_ended = len(results) == 2 and all(result.ended_at for result in results)
        return Phase.DECIDED if both_ended or now >= self.deadline else Phase.PLAYING

    def winner(self, results: Results, now: int) -> int | None:
        """As in a race: unaided wins, aided wins, and then cards home."""
        placed = in_order(results) if self.phase(results, now) is Phase.DECIDED else []
        return placed[0].player_id if placed else None


class DuelView(NamedTuple):
    """What the channel may know of a duel. It has no result until the duel is decided."""

    duel: Duel
    phase: Phase
    playing: Sequence[int]
    finished: Sequence[int]
    names: Mapping[int, str]
    results: Results = ()
    """The winner's first."""
    score: tuple[int, int] = (0, 0)
    """The challenger's wins and the rival's against each other, up to this duel."""

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.DECIDED, Phase.VOID)

    @property
    def progress(self) -> str:
        """Changes whenever the duel's message should. It is stored, so it names nobody."""
        counts = len(self.duel.duellists), len(self.playing), len(self.finished), len(self.results)
        return " ".join(map(str, (self.phase.name, *counts, *self.score)))
