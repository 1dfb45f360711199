"""Reads what games count for, without the cost of reading their cards."""

from collections import defaultdict

from bot.model.career import Alike, Career
from bot.model.counting import Result
from bot.model.kinds import KINDS
from bot.model.terms import Aids, Peak, Practice, Status
from bot.storage.database import Reader, Row, Value, fetch_column, placeholders
from bot.storage.games import DEPARTED, PEAK
from engine.games import VARIANTS
from engine.variant import Variant

_FACTS = (
    *("struck != 0", "live != 0", "counted != 0", "moves > 0", "sealed_until > ?"),
    *(f"{aid} > 0" for aid in Aids._fields),
)
_BITS = (f"CASE WHEN {fact} THEN {1 << bit} ELSE 0 END" for bit, fact in enumerate(_FACTS))
_WHAT_COUNTS = f"""variant || kind || status || COALESCE(practice, '')
    || (peak_cards * {1 << len(_FACTS)} + {" + ".join(_BITS)})"""
"""Games that agree in this agree in everything that a `Career` asks of a result."""


async def career_of(reader: Reader, player_id: int, now: int) -> Career:
    return await _in_groups(reader, now, "player_id = ?", player_id)


async def ranked_wins_of(reader: Reader, player_id: int, rules: Variant) -> Career:
    condition = "player_id = ? AND status = 'won' AND variant = ?"
    wins = await _in_groups(reader, 0, condition, player_id, rules.key)
    return [each for each in wins if each.result.is_ranked_win]


async def _in_groups(reader: Reader, now: int, condition: str, *values: Value) -> Career:
    """Only one result of each group is decoded, since a regular has thousands."""
    sql = f"""SELECT {_WHAT_COUNTS}, id, peak_time, peak_moves, peak_at
        FROM games WHERE {condition} ORDER BY id"""
    groups = defaultdict(list)
    for row in await reader.fetch(sql, now, *values):
        groups[row[0]].append(row)
    if not (by_first := {rows[0][1]: rows for rows in groups.values()}):
        return []
    firsts = await where(reader, f"id IN ({placeholders(len(by_first))})", *by_first)
    return [Alike(first, *list(zip(*by_first[first.id], strict=True))[1:]) for first in firsts]


async def in_contest(reader: Reader, contest_id: int) -> list[Result]:
    return await where(reader, "contest_id = ?", contest_id)


async def by_contest(
    reader: Reader, contest_ids: str, *values: Value
) -> defaultdict[int, list[Result]]:
    """Return the results of all the contests that a query selects."""
    found = defaultdict(list)
    for result in await where(reader, f"contest_id IN ({contest_ids})", *values):
        found[result.contest_id or 0].append(result)
    return found


async def of_game(reader: Reader, game_id: int) -> list[Result]:
    """It is empty if the game has been deleted."""
    return await where(reader, "id = ?", game_id)


async def contests_won(reader: Reader, guild_id: int, player_id: int, now: int) -> list[int]:
    """Return those that give medals and are over."""
    kinds = [key for key, kind in KINDS.items() if kind.has_medals]
    sql = f"""SELECT contest_id FROM games WHERE player_id = ? AND contest_id IS NOT NULL
        AND status = 'won' AND guild_id + 0 = ? AND sealed_until <= ?
        AND kind IN ({placeholders(len(kinds))})"""
    return await fetch_column(reader, sql, player_id, guild_id, now, *kinds)


async def where(reader: Reader, condition: str, *values: Value) -> list[Result]:
    sql = f"""SELECT id, variant, kind, status, practice, struck, moves, sealed_until, ended_at,
        player_id, contest_id, live, counted, plays, ({DEPARTED}), {", ".join(Aids._fields + PEAK)}
        FROM games WHERE {condition} ORDER BY id"""
    return [_decode(row) for row in await reader.fetch(sql, *values) if row[1] in VARIANTS]


def _decode(row: Row) -> Result:
    game_id, variant, kind, status, practice, struck, moves, sealed_until, ended_at, *rest = row
    player_id, contest_id, live, counted, plays, departed, *rest = rest
    aids, peak = rest[: -len(PEAK)], rest[-len(PEAK) :]
    return Result(
        id=game_id,
        rules=VARIANTS[variant],
        kind=KINDS[kind],
        status=Status(status),
        practice=practice and Practice(practice),
        struck=bool(struck),
        moves=moves,
        peak=Peak(*peak),
        sealed_until=sealed_until,
        ended_at=ended_at,
        player_id=player_id,
        contest_id=contest_id,
        live=bool(live),
        aids=None if aids[0] is None else Aids(*aids),
        departed=bool(departed),
        counted=bool(counted),
        plays=plays,
    )
