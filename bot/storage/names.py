"""Members' display names as last seen, since a mention that pings nobody may show as a raw id."""

from collections.abc import Collection

from bot.model.request import Request
from bot.storage.database import Reader, Transaction, placeholders


async def remember(transaction: Transaction, request: Request) -> None:
    if request.name and request.guild_id:
        sql = """INSERT INTO names (user_id, guild_id, name) VALUES (?, ?, ?)
            ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name"""
        await transaction.execute(sql, request.user_id, request.guild_id, request.name)


async def of(reader: Reader, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
    if not (guild_id and user_ids):
        return {}
    sql = f"""SELECT user_id, name FROM names
        WHERE guild_id = ? AND user_id IN ({placeholders(len(user_ids))})"""
    return {row[0]: row[1] for row in await reader.fetch(sql, guild_id, *user_ids)}
