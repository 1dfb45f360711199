"""Stores why results are off the boards. Each reason is a bit, and is lifted by itself."""

from dataclasses import dataclass
from enum import IntFlag
from hashlib import sha256

from bot.storage import table_posts
from bot.storage.database import Reader, Transaction, Value, fetch_column, fetch_value
from bot.storage.outdating import outdate_games, outdate_member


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


@dataclass(frozen=True)
class Bans:
    """Only digests are stored, so this can say whether a member is banned, but list nobody."""

    guild_id: int
    digests: frozenset[str]

    def __contains__(self, user_id: int) -> bool:
        return bool(self.digests) and _digest(self.guild_id, user_id) in self.digests


async def bans_in(reader: Reader, guild_id: int) -> Bans:
    sql = "SELECT digest FROM bans WHERE guild_id = ?"
    return Bans(guild_id, frozenset(await fetch_column(reader, sql, guild_id)))


async def banned_in(reader: Reader, player_id: int) -> list[int]:
    rows = await reader.fetch("SELECT guild_id, digest FROM bans")
    return [guild_id for guild_id, digest in rows if digest == _digest(guild_id, player_id)]


async def set_banned(transaction: Transaction, guild_id: int, player_id: int, banned: bool) -> bool:
    """Return false if that changed nothing."""
    sql = "DELETE FROM bans WHERE guild_id = ? AND digest = ?"
    if banned:
        sql = "INSERT INTO bans (guild_id, digest) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await outdate_member(transaction, player_id)
    return bool(await transaction.execute(sql, guild_id, _digest(guild_id, player_id)))


async def is_struck(reader: Reader, game_id: int) -> bool:
    return bool(await fetch_value(reader, "SELECT struck FROM games WHERE id = ?", game_id))


async def has_any(reader: Reader, guild_id: int, player_id: int, reason: Strike) -> bool:
    sql = f"""SELECT 1 FROM games
        WHERE player_id = ? AND guild_id + 0 = ? AND (struck & {reason.value}) != 0 LIMIT 1"""
    return bool(await reader.fetch(sql, player_id, guild_id))


async def mark_one(transaction: Transaction, game_id: int, reason: Strike, wanted: bool) -> None:
    await _mark(transaction, reason, wanted, "id = ?", game_id)


async def mark_all(
    transaction: Transaction, guild_id: int, player_id: int, reason: Strike, wanted: bool
) -> int:
    """Return how many games changed."""
    theirs = "player_id = ? AND guild_id + 0 = ?"  # `+ 0` picks the player's index.
    return await _mark(transaction, reason, wanted, theirs, player_id, guild_id)


async def _mark(
    transaction: Transaction, reason: Strike, wanted: bool, which_games: str, *values: Value
) -> int:
    changing = f"{which_games} AND (struck & {reason.value}) {'=' if wanted else '!='} 0"
    await table_posts.outdate(transaction, f"SELECT id FROM games WHERE {changing}", *values)
    await outdate_games(transaction, changing, *values)
    bits = f"struck | {reason.value}" if wanted else f"struck & {(~reason).value}"
    return await transaction.execute(f"UPDATE games SET struck = {bits} WHERE {changing}", *values)
