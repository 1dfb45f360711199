"""The weekly league adds up a week's dailies by points for places."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.model.counting import Result, Results, in_order

CROWNING = "crowning"
"""A post of this kind is about the Monday of its week."""
POINTS = (10, 8, 6, 5, 4, 3, 2)
"""An unaided win scores these by its place. The last is for every later place too."""
AIDED_POINTS = 2
UNFINISHED_POINTS = 1


class LeagueRow(NamedTuple):
    player_id: int
    points: int
    wins: int
    top_wins: int
    days: int
    reached_at: int


class LeagueTable(NamedTuple):
    monday: int
    ends_at: int
    rows: list[LeagueRow]
    """The leader comes first."""
    names: Mapping[int, str]
    by_points: bool = True

    @property
    def champion(self) -> int | None:
        return champion_of(self.rows)


def champion_of(rows: Sequence[LeagueRow]) -> int | None:
    """A crown needs a win."""
    return rows[0].player_id if rows and rows[0].wins else None


class Crown(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


def goes_by_points(days: Iterable[Results]) -> bool:
    """A week in which any day was ranked by time keeps the league's rule of that version."""
    return all(result.by_plays for day in days for result in day)


def _points_for(place: int, result: Result, by_points: bool) -> int:
    if not result.is_clean_win:
        return UNFINISHED_POINTS
    return AIDED_POINTS if by_points and result.is_aided else POINTS[min(place, len(POINTS)) - 1]


def league_rows(days: Sequence[Results]) -> list[LeagueRow]:
    by_points = goes_by_points(days)
    scored: defaultdict[int, list[tuple[int, Result]]] = defaultdict(list)
    for day in days:
        for place, result in enumerate(in_order(day), 1):
            scored[result.player_id].append((_points_for(place, result, by_points), result))
    rows = (
        LeagueRow(
            player_id,
            points=sum(points for points, _ in own),
            wins=sum(result.is_clean_win for _, result in own),
            top_wins=sum(result.is_top_win for _, result in own),
            days=len(own),
            reached_at=max(result.peak.at for _, result in own),
        )
        for player_id, own in scored.items()
    )
    return sorted(rows, key=_by_points if by_points else _unaided_first)


def _by_points(row: LeagueRow) -> tuple[int, ...]:
    return -row.points, -row.wins, row.reached_at, row.player_id


def _unaided_first(row: LeagueRow) -> tuple[int, ...]:
    return not row.top_wins, not row.wins, *_by_points(row)
