"""Why results are off the boards. Each reason is a bit, so that lifting one leaves the others."""

from collections.abc import Iterable
from enum import IntFlag
from hashlib import sha256

from bot.storage import posts
from bot.storage.database import Reader, Transaction, fetch_column, fetch_value

_TABLES_REDRAWN = 30


class Strike(IntFlag):
    """The values are stored."""

    SINGLE = 1
    WITH_ALL = 2
    BAN = 4


def _digest(guild_id: int, player_id: int) -> str:
    return sha256(f"{guild_id}:{player_id}".encode()).hexdigest()


async def is_banned(reader: Reader, guild_id: int | None, player_id: int) -> bool:
    sql = "SELECT 1 FROM bans WHERE guild_id = ? AND digest = ?"
    return bool(guild_id and await reader.fetch(sql, guild_id, _digest(guild_id, player_id)))


async def banned_among(reader: Reader, guild_id: int, user_ids: Iterable[int]) -> set[int]:
    digests = set(
        await fetch_column(reader, "SELECT digest FROM bans WHERE guild_id = ?", guild_id)
    )
    return {user_id for user_id in user_ids if digests and _digest(guild_id, user_id) in digests}


async def banned_in(reader: Reader, player_id: int) -> list[int]:
    rows = await reader.fetch("SELECT guild_id, digest FROM bans")
    return [guild_id for guild_id, digest in rows if digest == _digest(guild_id, player_id)]


async def set_banned(transaction: Transaction, guild_id: int, player_id: int, banned: bool) -> bool:
    """False if that changed nothing."""
    sql = "DELETE FROM bans WHERE guild_id = ? AND digest = ?"
    if banned:
        sql = "INSERT INTO bans (guild_id, digest) VALUES (?, ?) ON CONFLICT DO NOTHING"
    voted_at = """SELECT game_id FROM crowd_votes JOIN crowd_games USING (game_id)
        WHERE user_id = ? AND guild_id = ? ORDER BY game_id DESC LIMIT ?"""
    await posts.outdate_tables(transaction, voted_at, player_id, guild_id, _TABLES_REDRAWN)
    return bool(await transaction.execute(sql, guild_id, _digest(guild_id, player_id)))


async def is_struck(reader: Reader, game_id: int) -> bool:
    return bool(await fetch_value(reader, "SELECT struck FROM games WHERE id = ?", game_id))


async def has_any(reader: Reader, guild_id: int, player_id: int, reason: Strike) -> bool:
    sql = f"""SELECT 1 FROM games
        WHERE player_id = ? AND guild_id + 0 = ? AND (struck & {reason.value}) != 0 LIMIT 1"""
    return bool(await reader.fetch(sql, player_id, guild_id))


async def mark_one(transaction: Transaction, game_id: int, reason: Strike, wanted: bool) -> None:
    await transaction.execute(f"UPDATE games SET {_bits(reason, wanted)} WHERE id = ?", game_id)
    await posts.outdate_table(transaction, game_id)
    await posts.outdate(transaction, "id = ? AND moves > 0", game_id)


async def mark_all(
    transaction: Transaction, guild_id: int, player_id: int, reason: Strike, wanted: bool
) -> int:
    """Returns how many games changed. There may be hundreds, so only the latest are redrawn."""
    theirs = "player_id = ? AND guild_id + 0 = ?"  # `+ 0` picks the player's index.
    differs = f"(struck & {reason.value}) {'=' if wanted else '!='} 0"
    sql = f"""SELECT id FROM games WHERE {theirs} AND {differs} AND message_id IS NOT NULL
        ORDER BY status != 'open', id DESC LIMIT {_TABLES_REDRAWN}"""
    await posts.outdate_tables(transaction, sql, player_id, guild_id)
    await posts.outdate(transaction, f"{theirs} AND {differs}", player_id, guild_id)
    sql = f"UPDATE games SET {_bits(reason, wanted)} WHERE {theirs} AND {differs}"
    return await transaction.execute(sql, player_id, guild_id)


def _bits(reason: Strike, wanted: bool) -> str:
    return f"struck = struck | {reason.value}" if wanted else f"struck = struck & {(~reason).value}"
