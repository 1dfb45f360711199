"""Reading what games count for, without the cost of reading their cards."""

from collections import defaultdict

from bot.model.counting import Result
from bot.model.kinds import KINDS
from bot.model.terms import Aids, Peak, Practice, Status
from bot.storage.database import Reader, Row, Value
from bot.storage.games import DEPARTED, PEAK
from engine.games import VARIANTS
from engine.variant import Variant


async def of_player(reader: Reader, player_id: int) -> list[Result]:
    """In the order that they were dealt."""
    return await where(reader, "player_id = ?", player_id)


async def wins_of(reader: Reader, player_id: int, rules: Variant) -> list[Result]:
    condition = "player_id = ? AND status = 'won' AND variant = ?"
    return await where(reader, condition, player_id, rules.key)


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
    """Empty if the game has been deleted."""
    return await where(reader, "id = ?", game_id)


async def contests_won(reader: Reader, guild_id: int | None, player_id: int, now: int) -> list[int]:
    """Those that give medals and are over."""
    sql = """SELECT contest_id, kind FROM games WHERE player_id = ? AND status = 'won'
        AND guild_id + 0 = ? AND sealed_until <= ?"""
    rows = await reader.fetch(sql, player_id, guild_id, now)
    return [contest_id for contest_id, kind in rows if KINDS[kind].has_medals]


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
