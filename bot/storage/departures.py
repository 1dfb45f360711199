"""Stores who has left a server. Its boards drop them until they play there again."""

from bot.model.clock import DAY
from bot.storage import honours, standings
from bot.storage.database import Transaction
from bot.storage.outdating import outdate_games

_REDRAWN = 14 * DAY
"""Older posts stay as they were, since they were true then."""


async def note_left(transaction: Transaction, guild_id: int, user_id: int, now: int) -> None:
    sql = """INSERT INTO departures (user_id, guild_id)
        SELECT player_id, guild_id FROM games WHERE player_id = ? AND guild_id + 0 = ? LIMIT 1
        ON CONFLICT DO NOTHING"""
    if await transaction.execute(sql, user_id, guild_id):
        await _follow(transaction, guild_id, user_id, now)


async def note_present(
    transaction: Transaction, guild_id: int | None, user_id: int, now: int
) -> None:
    sql = "DELETE FROM departures WHERE user_id = ? AND guild_id = ?"
    if guild_id and await transaction.execute(sql, user_id, guild_id):
        await _follow(transaction, guild_id, user_id, now)


async def _follow(transaction: Transaction, guild_id: int, user_id: int, now: int) -> None:
    await standings.recount(transaction, guild_id, user_id)
    theirs = "player_id = ? AND guild_id + 0 = ?"
    await honours.forget(transaction, theirs, user_id, guild_id)
    recent = f"{theirs} AND updated_at > ?"
    await outdate_games(transaction, recent, user_id, guild_id, now - _REDRAWN)
