"""A player's preferences and results, which follow them from server to server."""

from bot.model.counting import Result
from bot.model.kinds import KINDS, Kind
from bot.model.preferences import DEFAULT_PREFERENCES, Preference
from bot.model.terms import Aids, Peak, Practice, Status
from bot.storage.database import Reader, Row, Transaction, Value, fetch_value
from bot.storage.games import DEPARTED
from engine.games import VARIANTS
from engine.variant import Variant


async def settings_of(reader: Reader, player_id: int) -> Preference:
    stored = await fetch_value(reader, "SELECT settings FROM players WHERE id = ?", player_id)
    return DEFAULT_PREFERENCES if stored is None else Preference(stored)


async def set_settings(transaction: Transaction, player_id: int, settings: Preference) -> None:
    sql = """INSERT INTO players (id, settings) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"""
    await transaction.execute(sql, player_id, settings.value)


async def set_knows_autoplay(transaction: Transaction, player_id: int) -> None:
    sql = """INSERT INTO players (id, settings, knows_autoplay) VALUES (?, ?, 1)
        ON CONFLICT (id) DO UPDATE SET knows_autoplay = 1"""
    await transaction.execute(sql, player_id, DEFAULT_PREFERENCES.value)


async def results_of(reader: Reader, player_id: int) -> list[Result]:
    """In the order that they were dealt."""
    return await _results(reader, "player_id = ?", player_id)


async def wins_of(reader: Reader, player_id: int, rules: Variant) -> list[Result]:
    condition = "player_id = ? AND status = 'won' AND variant = ?"
    return await _results(reader, condition, player_id, rules.key)


async def results_in(reader: Reader, contest_id: int) -> list[Result]:
    return await _results(reader, "contest_id = ?", contest_id)


async def result_of(reader: Reader, game_id: int) -> list[Result]:
    """Empty if the game has been deleted."""
    return await _results(reader, "id = ?", game_id)


async def results_of_kind(reader: Reader, player_id: int, kind: Kind) -> list[Result]:
    return await _results(reader, "player_id = ? AND kind = ?", player_id, kind.key)


async def contests_won(reader: Reader, guild_id: int | None, player_id: int, now: int) -> list[int]:
    """Those that give medals and are over."""
    sql = """SELECT contest_id, kind FROM games WHERE player_id = ? AND status = 'won'
        AND guild_id + 0 = ? AND sealed_until <= ?"""
    rows = await reader.fetch(sql, player_id, guild_id, now)
    return [contest_id for contest_id, kind in rows if KINDS[kind].has_medals]


async def _results(reader: Reader, condition: str, *values: Value) -> list[Result]:
    sql = f"""SELECT id, variant, kind, status, practice, struck, moves, sealed_until, ended_at,
        player_id, live, ({DEPARTED}), hints, undos, suggestions, peeks,
        peak_cards, peak_moves, peak_time, peak_at
        FROM games WHERE {condition} ORDER BY id"""
    return [_decode(row) for row in await reader.fetch(sql, *values) if row[1] in VARIANTS]


def _decode(row: Row) -> Result:
    game_id, variant, kind, status, practice, struck, moves, sealed_until, ended_at, *rest = row
    player_id, live, departed, hints, undos, suggestions, peeks, *peak = rest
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
        live=bool(live),
        aids=None if hints is None else Aids(hints, undos, suggestions, peeks),
        departed=bool(departed),
    )
