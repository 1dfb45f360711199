"""The channel's table: how its rounds run, and which vote wins one."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

from bot.model.choice import Choice, cards_of, parse_choice, place_of
from bot.model.clock import MINUTE, SECOND
from engine.assists import autoplay
from engine.legal import legal_moves
from engine.moves import DRAW, Area, Line
from engine.piles import is_pointless
from engine.play import apply_line
from engine.position import Position, Seen, seen_by_player
from engine.stock import knows_stock
from engine.variant import Variant

NOBODY = 0
"""The player of a game that belongs to the channel."""
ROUND_TIME = 20 * SECOND
QUIET_SPELL = 2 * MINUTE
RECENT_ROUNDS = 3
LONE_MOVES, LONE_PERIOD = 5, 60 * MINUTE
"""One member alone can play so many moves in a row in that time."""
VOTES_TO_GIVE_UP = 2
"""Unless there are no moves left."""


class Motion(StrEnum):
    """A vote for something other than a move. Buttons and storage carry the values."""

    SKIP = "skip"
    UNDO = "undo"
    GIVE_UP = "quit"


Ballot: TypeAlias = Choice | Motion


@lru_cache(maxsize=256)
def parse_ballot(token: str) -> Ballot:
    return Motion(token) if token in tuple(Motion) else parse_choice(token)


class Vote(NamedTuple):
    """A member's latest at a table."""

    user_id: int
    ballot: Ballot
    round: int
    at: int
    carried: int = 0
    """How many of their votes have been played."""


class Tally(NamedTuple):
    ballot: Ballot
    voters: Sequence[int]
    """The earliest first."""


class Round(NamedTuple):
    number: int = 0
    deadline: int | None = None
    """None until the first vote."""
    began_at: int = 0
    last_closed_at: int = 0
    lone_id: int | None = None
    """Who has played the latest moves with nobody else voting, how many, and since when."""
    lone_moves: int = 0
    lone_since: int = 0

    def tallies(self, votes: Sequence[Vote], seen: Seen) -> list[Tally]:
        """The leader first. A tie goes to the move that was voted for earliest."""
        alike = defaultdict(list)
        for vote in sorted(votes, key=lambda vote: (vote.at, vote.user_id)):
            if vote.round == self.number:
                alike[_gist(vote.ballot, seen)].append(vote)
        tallies = (Tally(same[0].ballot, [v.user_id for v in same]) for same in alike.values())
        return sorted(tallies, key=lambda tally: -len(tally.voters))

    def after_vote(self, votes: Sequence[Vote], now: int) -> Self:
        """With the deadline that these votes, the newest among them, give it."""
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
        return self._replace(deadline=now) if regulars <= voters and not follows_quiet else self

    def next(self, tallies: Sequence[Tally], now: int) -> "Round":
        following = Round(self.number + 1, last_closed_at=now)
        voters = [voter for tally in tallies for voter in tally.voters]
        if len(voters) != 1:
            return following
        if voters[0] == self.lone_id and now < self.lone_since + LONE_PERIOD:
            streak = self.lone_moves + 1, self.lone_since
        else:
            streak = 1, now
        return following._replace(lone_id=voters[0], lone_moves=streak[0], lone_since=streak[1])

    def _lone_is_resting(self, now: int) -> bool:
        return self.lone_moves >= LONE_MOVES and now < self.lone_since + LONE_PERIOD


def _gist(ballot: Ballot, seen: Seen) -> Hashable:
    if isinstance(ballot, Motion):
        return ballot
    return cards_of(ballot), place_of(seen, ballot.target)


def winner_of(tallies: Sequence[Tally], *, is_stuck: bool) -> Tally | None:
    for tally in tallies:
        if tally.ballot is not Motion.GIVE_UP or is_stuck or len(tally.voters) >= VOTES_TO_GIVE_UP:
            return tally
    return None


def forced_line(rules: Variant, position: Position) -> Line:
    """The steps from here that leave nothing to decide, and so need no round."""
    line: Line = ()
    visited = {position.layout}
    while not position.won and (step := _forced_step(rules, position)):
        position = apply_line(rules, position, step)
        if position.layout in visited:  # A card's only move can be to go back where it was.
            break
        visited.add(position.layout)
        line += step
    return line


def _forced_step(rules: Variant, position: Position) -> Line:
    if sure := rules.finishing_line(position) or autoplay(rules, position):
        return sure
    seen = seen_by_player(position)
    moves = [
        move for move in legal_moves(rules, seen) if move == DRAW or not is_pointless(seen, move)
    ]
    if rules.redeals:  # Drawing then shuts out nothing, not even taking a card back from home.
        moves = [move for move in moves if move.source.area is not Area.FOUNDATION]
        if moves == [DRAW] and knows_stock(seen):
            plays = rules.stock_plays(seen)
            return plays[0].line if len(plays) == 1 else ()
    is_forced = len(moves) == 1 and moves[0].source.area is not Area.FOUNDATION
    return tuple(moves) if is_forced else ()


class Record(NamedTuple):
    """A server's, over its finished games."""

    played: int = 0
    won: int = 0
    run: int = 0
    best_run: int = 0
    best_against_par: int | None = None


class CrowdView(NamedTuple):
    """What a table shows of its vote and, once the game is over, of its voters."""

    deadline: int | None = None
    awaits_company: bool = False
    """The only voter has played their few moves alone, so the round waits for another."""
    tallies: Sequence[Tally] = ()
    carriers: Sequence[Vote] = ()
    """Those whose votes were played, the most first."""
    record: Record = Record()
