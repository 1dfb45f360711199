"""Stores races and who is in them. Their results are the racers' games."""

from bot.contests.race.model import RACE_POST, START_NOTICE, Race, Stage
from bot.storage.database import Reader, Transaction, Value, fetch_value, placeholders
from bot.storage.outdating import names_member, shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from engine.games import VARIANTS

_COLUMNS = ", ".join((*Race._fields[:-3], "variant", "allows_live"))
_MESSAGE = f"(SELECT message_id FROM posts WHERE kind = '{RACE_POST}' AND posts.id = races.id)"

MEMBER_COLUMNS["racers"] = "user_id"
for _post in (RACE_POST, START_NOTICE):
    shows_games(_post, "SELECT guild_id, contest_id FROM {games}")
    names_member(
        _post, "SELECT guild_id, id FROM races JOIN racers ON id = race_id AND user_id = ?"
    )


async def _find(reader: Reader, condition: str, *values: Value) -> list[Race]:
    sql = f"SELECT {_COLUMNS}, {_MESSAGE} FROM races WHERE {condition}"
    return [
        Race._make((*plain, Stage(stage), VARIANTS[key], bool(live), message_id))
        for *plain, stage, key, live, message_id in await reader.fetch(sql, *values)
    ]


async def insert(transaction: Transaction, race: Race) -> None:
    values = *race[:-3], race.rules.key, int(race.allows_live)
    sql = f"INSERT INTO races ({_COLUMNS}) VALUES ({placeholders(len(values))})"
    await transaction.execute(sql, *values)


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


async def running_in(reader: Reader, guild_id: int, now: int) -> list[Race]:
    condition = f"""guild_id = ? AND stage = 'running' AND deadline > ?
        AND {_MESSAGE} IS NOT NULL ORDER BY id DESC"""
    return await _find(reader, condition, guild_id, now)


async def racers_of(reader: Reader, race_id: int) -> dict[int, int]:
    """Return each racer's game id, in the order that they joined."""
    sql = "SELECT user_id, game_id FROM racers WHERE race_id = ? ORDER BY game_id"
    return {row[0]: row[1] for row in await reader.fetch(sql, race_id)}


async def add_racer(transaction: Transaction, race_id: int, user_id: int, game_id: int) -> None:
    sql = "INSERT INTO racers (race_id, user_id, game_id) VALUES (?, ?, ?)"
    await transaction.execute(sql, race_id, user_id, game_id)


async def remove_racer(transaction: Transaction, race_id: int, user_id: int) -> None:
    sql = "DELETE FROM racers WHERE race_id = ? AND user_id = ?"
    await transaction.execute(sql, race_id, user_id)


async def count_lobbies(reader: Reader, user_id: int, now: int) -> int:
    """A lobby that has no message cannot be left, so it does not count."""
    sql = f"""SELECT COUNT(*) FROM racers JOIN races ON races.id = race_id
        WHERE user_id = ? AND stage = 'lobby' AND deadline > ? AND {_MESSAGE} IS NOT NULL"""
    return int(await fetch_value(reader, sql, user_id, now))
