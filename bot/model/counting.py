"""This is the one rule for what counts. Boards, stats, streaks, medals and tables all ask it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import Literal, NamedTuple, Self, TypeAlias

from bot.model.clock import SECOND
from bot.model.kinds import SOLO, Kind
from bot.model.terms import Aids, Peak, Practice, Status
from engine.moves import Line
from engine.play import count_plays, plays_are_moves
from engine.variant import Variant


class Counts(Enum):
    RANKED = auto()
    """It counts on the solo boards, and for personal bests."""
    CONTEST = auto()
    """It counts on its own contest's board, and on no other."""
    LATE = auto()
    """It is practice, since its contest is over. What it had reached by then still stands."""
    PRACTICE = auto()
    STRUCK = auto()


def in_whole_seconds(milliseconds: int) -> int:
    """Times are ranked as they are shown, so that nothing unseen settles a tie."""
    return milliseconds // SECOND * SECOND


@dataclass(frozen=True, kw_only=True)
class Result:
    """This holds all of a game that decides what it counts for."""

    id: int
    rules: Variant
    player_id: int
    kind: Kind = SOLO
    contest_id: int | None = None
    status: Status = Status.OPEN
    practice: Practice | None = None
    struck: bool = False
    moves: int = 0
    plays: int | None = None
    """They are counted only where a contest ranks by them."""
    peak: Peak = Peak()
    sealed_until: int = 0
    """Until then others may still be playing this deal, so nothing may give it away."""
    ended_at: int | None = None
    live: bool = False
    """A move was made at the live table."""
    aids: Aids | None = None
    """A game from before aids were counted has None, and is neither aided nor unaided."""
    departed: bool = False
    """Its player is known to have left the server where it counts."""
    counted: bool = True
    """Its contest may keep it out of stats, as when it has found no rival."""

    def counts_at(self, now: int) -> Counts:
        if self.struck:
            return Counts.STRUCK
        if self.practice:
            return Counts.PRACTICE
        if not self.kind.is_contest:
            return Counts.RANKED
        return Counts.LATE if self._is_late(now) else Counts.CONTEST

    def scores_at(self, now: int) -> bool:
        """Say whether a move now can raise the peak. A strike can be lifted, so it is no bar."""
        return self.practice is None and (not self.sealed_until or now < self.sealed_until)

    def is_sealed(self, now: int) -> bool:
        return now < self.sealed_until

    def is_secret(self, now: int) -> bool:
        return bool(self.kind.seal and self.kind.seal.hides_results) and self.is_sealed(now)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def by_plays(self) -> bool:
        return self.plays is not None

    @property
    def unit(self) -> Literal["move", "play"]:
        """Its table counts in this. A game whose plays are its moves just says moves."""
        return "play" if self.by_plays and not plays_are_moves(self.rules) else "move"

    @property
    def spent(self) -> int:
        """Return its table's count, in `unit`."""
        return self.moves if self.plays is None else self.plays

    @property
    def spent_at_peak(self) -> int:
        return self.peak.plays if self.by_plays else self.peak.moves

    def cost_of(self, line: Line) -> int:
        """Return what a line adds to its table's count."""
        return count_plays(self.rules, line) if self.by_plays else len(line)

    @property
    def is_ranked(self) -> bool:
        """Its next move could reach the solo boards."""
        return self.counts_at(0) is Counts.RANKED

    @property
    def time_at_peak(self) -> int:
        return in_whole_seconds(self.peak.time)

    @property
    def is_aided(self) -> bool:
        return self.aids is not None and self.aids.any_count

    @property
    def is_unaided(self) -> bool:
        return self.aids is not None and not self.aids.any_count

    @property
    def is_top_win(self) -> bool:
        """It stands above every aided win, on every board."""
        return self.is_clean_win and not self.is_aided

    @property
    def is_clean_win(self) -> bool:
        """It was won while it counted, and is not struck."""
        return self.peak.cards == self.rules.goal.cards and not self.struck

    @property
    def is_ranked_win(self) -> bool:
        return self.is_ranked and self.is_clean_win

    @property
    def is_played(self) -> bool:
        """Stats count it."""
        return self.moves > 0 and self.kind.in_stats and self.counted

    @property
    def is_won(self) -> bool:
        """Stats count it as won, practice or not."""
        return self.status is Status.WON and not self.struck

    @property
    def is_placed(self) -> bool:
        """It is on its kind's boards. Becoming practice leaves what it had reached."""
        return self.peak.cards > 0 and not (self.struck or self.departed)

    @property
    def score(self) -> tuple[int, ...]:
        """A contest ranks unaided wins, aided wins, and then the rest by cards. Lower is better."""
        time = self.time_at_peak if self.is_clean_win else 0
        measures = (self.peak.plays, time) if self.by_plays else (time, self.peak.moves)
        return not self.is_top_win, -self.peak.cards, *measures

    @property
    def order(self) -> tuple[int, ...]:
        """Of two equal scores, the earlier stands first."""
        return *self.score, self.peak.at, self.id

    def _is_late(self, now: int) -> bool:
        if not self.sealed_until:
            return False
        if self.status is Status.WON:
            return self.peak.cards < self.rules.goal.cards
        return (
            now >= self.sealed_until if self.ended_at is None else self.ended_at > self.sealed_until
        )


class Streak(NamedTuple):
    current: int
    best: int

    @classmethod
    def of(cls, wins: Iterable[bool]) -> Self:
        runs = [sum(run) for _won, run in groupby(wins)] or [0]
        return cls(runs[-1], max(runs))


Results: TypeAlias = Sequence[Result]


class Placings(NamedTuple):
    """This is a contest's board. Only a clean win takes a medal on it."""

    results: Results
    """They are as `in_order` gives them."""
    names: Mapping[int, str]


def in_order(results: Iterable[Result]) -> list[Result]:
    return sorted((result for result in results if result.is_placed), key=lambda r: r.order)


MEDALS = 3


def medallists(results: Iterable[Result]) -> list[int]:
    return [result.player_id for result in in_order(results)[:MEDALS] if result.is_clean_win]
