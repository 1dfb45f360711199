"""These rules say how the rounds of a channel's table run, and which vote wins one."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

from bot.model.choice import Choice, cards_of, parse_choice, place_of
from bot.model.clock import MINUTE, SECOND
from bot.model.counting import Streak
from bot.model.kinds import Help, Kind
from bot.model.terms import Status
from bot.model.view import Extra, GameView, Lines, TableView
from bot.text.wording import dead_end_banner, remark_on, verdict_of
from engine.message import _
from engine.position import Seen
from engine.words import counted

CROWD = Kind("crowd", _("The channel's table"), in_stats=False, private=False, help=Help.NONE)
ROUND_TIME = 20 * SECOND
QUIET_SPELL = 2 * MINUTE
RECENT_ROUNDS = 3
LONE_MOVES, LONE_PERIOD = 5, 60 * MINUTE
"""One member alone can play `LONE_MOVES` moves in a row within `LONE_PERIOD`."""
_VOTE_A_WAY_OUT = _("Vote to undo, or to give up.")


class Motion(StrEnum):
    """Members may vote for these besides moves. Buttons and storage carry the values."""

    SKIP = "skip"
    UNDO = "undo"
    GIVE_UP = "quit"


Ballot: TypeAlias = Choice | Motion
MOTIONS = {Motion.SKIP: _("Skip"), Motion.UNDO: _("Undo"), Motion.GIVE_UP: _("Give up")}


@lru_cache(maxsize=256)
def parse_ballot(token: str) -> Ballot:
    return Motion(token) if token in tuple(Motion) else parse_choice(token)


class Vote(NamedTuple):
    user_id: int
    ballot: Ballot
    round: int
    at: int
    carried: int = 0
    """So many of their votes have been played."""


class Tally(NamedTuple):
    ballot: Ballot
    voters: Sequence[int]
    """The earliest comes first."""


class Round(NamedTuple):
    number: int = 0
    deadline: int | None = None
    """There is none until the first vote."""
    began_at: int = 0
    last_closed_at: int = 0
    lone_id: int | None = None
    """These say who played the latest moves with nobody else voting, how many, and since when."""
    lone_moves: int = 0
    lone_since: int = 0

    def tallies(self, votes: Sequence[Vote], seen: Seen) -> list[Tally]:
        """The leader comes first. A tie goes to the move that was voted for earliest."""
        alike = defaultdict(list)
        for vote in sorted(votes, key=lambda vote: (vote.at, vote.user_id)):
            if vote.round == self.number:
                alike[_gist(vote.ballot, seen)].append(vote)
        tallies = (Tally(same[0].ballot, [v.user_id for v in same]) for same in alike.values())
        return sorted(tallies, key=lambda tally: -len(tally.voters))

    def after_vote(self, votes: Sequence[Vote], now: int, *, has_winner: bool) -> Self:
        """Return it with the deadline that these votes, the newest among them, give it."""
        voters = {vote.user_id for vote in votes if vote.round == self.number}
        if voters == {self.lone_id} and self._lone_is_resting(now):
            return self._replace(began_at=now, deadline=self.lone_since + LONE_PERIOD)
        if self.deadline is None or self.deadline > now + ROUND_TIME:
            self = self._replace(began_at=now, deadline=now + ROUND_TIME)
        regulars = {
            vote.user_id
            for vote in votes
            if vote.round >= self.number - RECENT_ROUNDS and vote.at > now - QUIET_SPELL
        }
        follows_quiet = self.began_at - self.last_closed_at > QUIET_SPELL
        ends_early = has_winner and regulars <= voters and not follows_quiet
        return self._replace(deadline=now) if ends_early else self

    def next(self, tallies: Sequence[Tally], now: int, *, has_winner: bool) -> "Round":
        if not has_winner:  # Nothing was played, so no lone move is used.
            return self._replace(number=self.number + 1, deadline=None, last_closed_at=now)
        following = Round(self.number + 1, last_closed_at=now)
        voters = [voter for tally in tallies for voter in tally.voters]
        if len(voters) != 1:
            return following
        if voters[0] == self.lone_id and now < self.lone_since + LONE_PERIOD:
            moves, since = self.lone_moves + 1, self.lone_since
        else:
            moves, since = 1, now
        return following._replace(lone_id=voters[0], lone_moves=moves, lone_since=since)

    def _lone_is_resting(self, now: int) -> bool:
        return self.lone_moves >= LONE_MOVES and now < self.lone_since + LONE_PERIOD


def _gist(ballot: Ballot, seen: Seen) -> Hashable:
    if isinstance(ballot, Motion):
        return ballot
    return cards_of(ballot), place_of(seen, ballot.target)


def why_not_given_up(tallies: Sequence[Tally], votes: Sequence[Vote]) -> str | None:
    """Passers-by must not be able to end a game that others have played, and can still play."""
    backers = next((tally.voters for tally in tallies if tally.ballot is Motion.GIVE_UP), ())
    carriers = {vote.user_id for vote in votes if vote.carried}
    if len(backers) < 2:
        return _("Giving up needs a second vote.")
    if 2 * len(backers) <= sum(len(tally.voters) for tally in tallies):
        return _("Giving up needs most of the votes.")
    if carriers and carriers.isdisjoint(backers):
        return _("Giving up needs one who has played.")
    return None


def winner_of(tallies: Sequence[Tally], votes: Sequence[Vote], *, is_stuck: bool) -> Tally | None:
    may_give_up = is_stuck or not why_not_given_up(tallies, votes)
    return next(
        (each for each in tallies if may_give_up or each.ballot is not Motion.GIVE_UP), None
    )


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    run: Streak = Streak(0, 0)
    best_against_par: int | None = None


@dataclass(frozen=True)
class CrowdView(Extra):
    round: Round = field(default_factory=Round)
    tallies: Sequence[Tally] = ()
    why_not_given_up: str | None = None
    carriers: Sequence[Vote] = ()
    """These members' votes were played, and the one with most comes first."""
    record: Record = field(default_factory=Record)

    @classmethod
    def of_round(cls, round_: Round, votes: Sequence[Vote], seen: Seen) -> Self:
        tallies = round_.tallies(votes, seen)
        leads = tallies and tallies[0].ballot is Motion.GIVE_UP
        return cls(round_, tallies, why_not_given_up(tallies, votes) if leads else None)

    @property
    def awaits_company(self) -> bool:
        """The only voter has played their few moves alone, so the round waits for another."""
        return (self.round.deadline or 0) > self.round.began_at + ROUND_TIME

    def deadline(self, game: GameView) -> int | None:
        return self.round.deadline

    def banner(self, table: TableView) -> Lines | None:
        if table.game.status is Status.WON:  # It may have taken a week, so its time is left out.
            return Lines(_("Won together!"), counted(table.game.moves, "move"))
        return Lines(dead_end_banner(table), _VOTE_A_WAY_OUT) if table.options.stuck else None

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines:
        headline = verdict_of(table) or last_press.headline
        if self.awaits_company:
            return Lines(headline, _("Waiting for a second voter."))
        if table.options.stuck:
            return Lines(headline, _VOTE_A_WAY_OUT)
        if self.why_not_given_up:
            return Lines(headline, self.why_not_given_up)
        if on_page:
            return Lines(headline, _("Drag a card to vote for its move."))
        prompt = table.game.rules.rule_in_brief() or _("Press a card to vote for it.")
        return Lines(headline or prompt, last_press.detail or remark_on(table))
