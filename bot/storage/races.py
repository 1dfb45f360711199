"""Races and who is in them. Their results are the racers' games."""

from bot.model.contests import Race, Stage
from bot.storage.database import Reader, Transaction, Value, fetch_value, placeholders
from engine.games import VARIANTS

_COLUMNS = ", ".join((*Race._fields[:-2], "variant", "allows_live"))


async def _find(reader: Reader, condition: str, *values: Value) -> list[Race]:
    rows = await reader.fetch(f"SELECT {_COLUMNS} FROM races WHERE {condition}", *values)
    return [
        Race._make((*plain, Stage(stage), VARIANTS[key], bool(live)))
        for *plain, stage, key, live in rows
    ]


async def insert(transaction: Transaction, race: Race) -> None:
    sql = f"INSERT INTO races ({_COLUMNS}) VALUES ({placeholders(len(race))})"
    await transaction.execute(sql, *race[:-2], race.rules.key, int(race.allows_live))


async def load(reader: Reader, race_id: int) -> Race | None:
    return next(iter(await _find(reader, "id = ?", race_id)), None)


async def lock(transaction: Transaction, race_id: int) -> Race | None:
    """Load a race, and keep others from changing it until the transaction ends."""
    await transaction.execute("UPDATE races SET stage = stage WHERE id = ?", race_id)
    return await load(transaction, race_id)


async def save(transaction: Transaction, race: Race) -> None:
    sql = """UPDATE races
        SET stage = ?, started_at = ?, deadline = ?, rematch_id = ?, allows_live = ? WHERE id = ?"""
    values = (race.stage, race.started_at, race.deadline, race.rematch_id, int(race.allows_live))
    await transaction.execute(sql, *values, race.id)


async def note_message(transaction: Transaction, race_id: int, message_id: int) -> None:
    await transaction.execute("UPDATE races SET message_id = ? WHERE id = ?", message_id, race_id)


async def note_gun(transaction: Transaction, race_id: int, message_id: int) -> None:
    await transaction.execute("UPDATE races SET gun_id = ? WHERE id = ?", message_id, race_id)


async def unsettled(reader: Reader) -> list[Race]:
    """Races whose end the channel has yet to be shown."""
    return await _find(reader, "settled = 0")


async def running_in(reader: Reader, guild_id: int, now: int) -> list[Race]:
    condition = """settled = 0 AND guild_id = ? AND stage = 'running' AND deadline > ?
        AND message_id IS NOT NULL ORDER BY id DESC"""
    return await _find(reader, condition, guild_id, now)


async def settle(transaction: Transaction, race_id: int) -> None:
    await transaction.execute("UPDATE races SET settled = 1, gun_id = NULL WHERE id = ?", race_id)


async def racers_of(reader: Reader, race_id: int) -> dict[int, int]:
    """Each racer's game id, in the order that they joined."""
    sql = "SELECT user_id, game_id FROM racers WHERE race_id = ? ORDER BY game_id"
    return {row[0]: row[1] for row in await reader.fetch(sql, race_id)}


async def add_racer(transaction: Transaction, race_id: int, user_id: int, game_id: int) -> None:
    sql = "INSERT INTO racers (race_id, user_id, game_id) VALUES (?, ?, ?)"
    await transaction.execute(sql, race_id, user_id, game_id)


async def remove_racer(transaction: Transaction, race_id: int, user_id: int) -> None:
    sql = "DELETE FROM racers WHERE race_id = ? AND user_id = ?"
    await transaction.execute(sql, race_id, user_id)


async def count_lobbies(reader: Reader, user_id: int, now: int) -> int:
    """One whose message was never posted cannot be left, so it does not count."""
    sql = """SELECT COUNT(*) FROM racers JOIN races ON races.id = race_id
        WHERE user_id = ? AND stage = 'lobby' AND deadline > ? AND message_id IS NOT NULL"""
    return int(await fetch_value(reader, sql, user_id, now))
