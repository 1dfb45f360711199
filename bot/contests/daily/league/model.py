"""The weekly league: a week's dailies, added up by points for places."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.model.counting import Result, Results, in_order

CROWNING = "crowning"
"""A post of this kind is about the Monday of its week."""
POINTS = (10, 8, 6, 5, 4, 3, 2)
"""For a win, by its place. The last is for every later place too."""
UNFINISHED_POINTS = 1


class LeagueRow(NamedTuple):
    player_id: int
    points: int
    wins: int
    top_wins: int
    """Those that were not aided."""
    days: int
    reached_at: int


class LeagueTable(NamedTuple):
    monday: int
    ends_at: int
    rows: list[LeagueRow]
    """The leader first."""
    names: Mapping[int, str]

    @property
    def champion(self) -> int | None:
        """A crown needs a win."""
        return self.rows[0].player_id if self.rows and self.rows[0].wins else None


class Crown(NamedTuple):
    """The league's role, on a member."""

    guild_id: int
    user_id: int
    role_id: int


def points_for(place: int, result: Result) -> int:
    return POINTS[min(place, len(POINTS)) - 1] if result.is_clean_win else UNFINISHED_POINTS


def league_rows(days: Iterable[Results]) -> list[LeagueRow]:
    scored: defaultdict[int, list[tuple[int, Result]]] = defaultdict(list)
    for day in days:
        for place, result in enumerate(in_order(day), 1):
            scored[result.player_id].append((points_for(place, result), result))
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
    return sorted(rows, key=_order)


def _order(row: LeagueRow) -> tuple[int, ...]:
    """No number of aided wins outranks an unaided one, and no number of losses a win."""
    return not row.top_wins, not row.wins, -row.points, -row.wins, row.reached_at, row.player_id
