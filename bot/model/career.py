"""A player's own figures are counted a group of games at a time, to be quick for anyone."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple, Self, TypeAlias

from bot.model.counting import Result, Streak, in_whole_seconds
from bot.model.terms import Practice
from engine.games import VARIANTS
from engine.variant import Variant

RECENT_WINS, RECENT_GAMES = 10, 20
_FEWEST_TO_COMPARE = 5
_BEGAN_RANKED = (None, Practice.COACHED, Practice.CO_OP)


class Alike(NamedTuple):
    """These games count in the same way. They differ only in their ids and their peaks."""

    result: Result
    ids: Sequence[int]
    times: Sequence[int]
    moves: Sequence[int]
    reached_at: Sequence[int]


Career: TypeAlias = Sequence[Alike]


class Bests(NamedTuple):
    time: int | None
    live_time: int | None
    moves: int | None

    @classmethod
    def of(cls, wins: Career) -> Self:
        def fastest(live: bool) -> int | None:
            times = (min(each.times) for each in wins if each.result.live == live)
            return min(map(in_whole_seconds, times), default=None)

        return cls(fastest(False), fastest(True), min((min(w.moves) for w in wins), default=None))


class Figures(NamedTuple):
    rules: Variant
    played: int
    won: int
    bests: Bests
    aided_bests: Bests


class Trend(NamedTuple):
    """It counts the wins in the last so many `games`, and in as many before those."""

    games: int
    lately: int
    before: int


class Profile(NamedTuple):
    figures: list[Figures]
    medals: list[int]
    """These count the golds, the silvers and the bronzes."""
    win_streak: Streak
    recent_rules: Variant | None
    recent_times: list[int]
    trend: Trend | None
    guest_moves: int


def tally(career: Career) -> list[Figures]:
    """Every game counts as played or won, and only ranked wins set a best."""
    figures = []
    for rules in VARIANTS.values():
        if played := [e for e in career if e.result.rules is rules and e.result.is_played]:
            wins = [each for each in played if each.result.is_ranked_win]
            figures.append(
                Figures(
                    rules,
                    played=sum(len(each.ids) for each in played),
                    won=sum(len(each.ids) for each in played if each.result.is_won),
                    bests=Bests.of([win for win in wins if not win.result.is_aided]),
                    aided_bests=Bests.of([win for win in wins if win.result.is_aided]),
                )
            )
    return figures


def win_streak(career: Career) -> Streak:
    """Count wins in a row, over the solo games that were dealt ranked.

    Any of them that was played and is not a clean win ends the run, so that neither the coach, a
    strike nor walking away hides a loss. Only the latest may stay open without ending it.
    """
    dealt = [
        e for e in career if not e.result.kind.is_contest and e.result.practice in _BEGAN_RANKED
    ]
    wins = _wins_in_order(each for each in dealt if each.result.is_played)
    if latest := max(dealt, key=lambda each: each.ids[-1], default=None):
        result = latest.result
        if result.is_played and result.is_open and result.is_ranked:
            wins.pop()
    return Streak.of(wins)


def trend_of(career: Career) -> Trend | None:
    """Compare finished games that were not dealt as practice. A newcomer's are split in half."""
    wins = _wins_in_order(
        each
        for each in career
        if each.result.is_played
        and not each.result.is_open
        and each.result.practice in _BEGAN_RANKED
    )
    if (games := min(RECENT_GAMES, len(wins) // 2)) < _FEWEST_TO_COMPARE:
        return None
    return Trend(games, sum(wins[-games:]), sum(wins[-2 * games : -games]))


def recent_wins(career: Career) -> tuple[Variant | None, list[int]]:
    """Return the latest ranked win's game, and the times of the last wins that compare with it."""
    wins = [each for each in career if each.result.is_ranked_win]
    if not (latest := max(wins, key=lambda each: max(each.reached_at), default=None)):
        return None, []
    sort_of = attrgetter("result.rules", "result.live", "result.is_aided")
    alike = (each for each in wins if sort_of(each) == sort_of(latest))
    timed = (pair for each in alike for pair in zip(each.reached_at, each.times, strict=True))
    recent = reversed(nlargest(RECENT_WINS, timed))
    return latest.result.rules, [in_whole_seconds(time) for _, time in recent]


def _wins_in_order(career: Iterable[Alike]) -> list[bool]:
    """Say of each game, in the order dealt, whether it was a clean win."""
    wins: dict[int, bool] = {}
    for each in career:
        wins |= dict.fromkeys(each.ids, each.result.is_clean_win)
    return [wins[game_id] for game_id in sorted(wins)]
