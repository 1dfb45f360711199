"""Stores members' display names, since a mention that pings nobody may show as a raw id."""

from collections.abc import Collection

from bot.model.request import Request
from bot.storage.database import Reader, Transaction, placeholders

_BATCH = 500
"""A query takes only so many parameters, and a daily may have any number of players."""


async def remember(transaction: Transaction, request: Request) -> None:
    if request.name and request.guild_id:
        sql = """INSERT INTO names (user_id, guild_id, name) VALUES (?, ?, ?)
            ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name"""
        await transaction.execute(sql, request.user_id, request.guild_id, request.name)


async def of(reader: Reader, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    wanted = list(user_ids) if guild_id else []
    for start in range(0, len(wanted), _BATCH):
        batch = wanted[start : start + _BATCH]
        sql = f"""SELECT user_id, name FROM names
            WHERE guild_id = ? AND user_id IN ({placeholders(len(batch))})"""
        found |= {row[0]: row[1] for row in await reader.fetch(sql, guild_id, *batch)}
    return found
