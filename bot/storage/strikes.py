"""A strike, a ban, or a player's leaving the server keeps results off the boards."""

from collections.abc import Callable
from enum import IntFlag
from hashlib import sha256

from bot.model.clock import DAY
from bot.storage import honours, standings, table_posts
from bot.storage.database import Reader, Transaction, Value
from bot.storage.games import THEIRS
from bot.storage.outdating import outdate_games, outdate_member

_REDRAWN = 14 * DAY
"""When a member leaves or returns, older posts stay as they were, since they were true then."""


class Strike(IntFlag):
    """Each reason is a stored bit, and is lifted by itself."""

    SINGLE = 1
    WITH_ALL = 2
    BAN = 4


def _digest(guild_id: int | None, player_id: int) -> str:
    """Only this is stored of a ban, so that nobody can list who is banned."""
    return sha256(f"{guild_id}:{player_id}".encode()).hexdigest()


async def is_banned(reader: Reader, guild_id: int | None, player_id: int) -> bool:
    digest = _digest(guild_id, player_id)
    return await reader.has("bans", "guild_id = ? AND digest = ?", guild_id, digest)


async def bans_in(reader: Reader, guild_id: int | None) -> Callable[[int], bool]:
    digests = set(await reader.column("SELECT digest FROM bans WHERE guild_id = ?", guild_id))
    return lambda user_id: bool(digests) and _digest(guild_id, user_id) in digests


async def banned_in(reader: Reader, player_id: int) -> list[int]:
    rows = await reader.fetch("SELECT guild_id, digest FROM bans")
    return [guild_id for guild_id, digest in rows if digest == _digest(guild_id, player_id)]


async def set_banned(transaction: Transaction, guild_id: int, player_id: int, banned: bool) -> bool:
    """Return false if that changed nothing."""
    sql = "DELETE FROM bans WHERE guild_id = ? AND digest = ?"
    if banned:
        sql = "INSERT INTO bans (guild_id, digest) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await outdate_member(transaction, player_id)
    await mark_all(transaction, guild_id, player_id, Strike.BAN, banned)
    return bool(await transaction.execute(sql, guild_id, _digest(guild_id, player_id)))


async def is_struck(reader: Reader, game_id: int) -> bool:
    return await reader.has("games", "id = ? AND struck != 0", game_id)


async def has_any(reader: Reader, guild_id: int, player_id: int, reason: Strike) -> bool:
    condition = f"{THEIRS} AND (struck & {reason.value}) != 0"
    return await reader.has("games", condition, player_id, guild_id)


async def mark_one(transaction: Transaction, game_id: int, reason: Strike, wanted: bool) -> None:
    await _mark(transaction, reason, wanted, "id = ?", game_id)


async def mark_all(
    transaction: Transaction, guild_id: int, player_id: int, reason: Strike, wanted: bool
) -> int:
    """Return how many games changed."""
    count = await _mark(transaction, reason, wanted, THEIRS, player_id, guild_id)
    await standings.recount(transaction, guild_id, player_id)
    return count


async def _mark(
    transaction: Transaction, reason: Strike, wanted: bool, which_games: str, *values: Value
) -> int:
    changing = f"{which_games} AND (struck & {reason.value}) {'=' if wanted else '!='} 0"
    await table_posts.outdate(transaction, f"SELECT id FROM games WHERE {changing}", *values)
    await outdate_games(transaction, changing, *values)
    bits = f"struck | {reason.value}" if wanted else f"struck & {(~reason).value}"
    return await transaction.execute(f"UPDATE games SET struck = {bits} WHERE {changing}", *values)


async def set_departed(
    transaction: Transaction, guild_id: int | None, user_id: int, now: int, departed: bool
) -> None:
    """A server's boards drop a member who has left, until they play there again."""
    sql = "DELETE FROM departures WHERE user_id = ? AND guild_id = ?"
    if departed:
        sql = f"""INSERT INTO departures (user_id, guild_id)
            SELECT player_id, guild_id FROM games WHERE {THEIRS} LIMIT 1 ON CONFLICT DO NOTHING"""
    if guild_id and await transaction.execute(sql, user_id, guild_id):
        await standings.recount(transaction, guild_id, user_id)
        since = user_id, guild_id, now - _REDRAWN
        await honours.forget(transaction, f"{THEIRS} AND updated_at <= ?", *since)
        await outdate_games(transaction, f"{THEIRS} AND updated_at > ?", *since)
