"""Members' display names are stored, and their preferences once they differ from the defaults."""

from collections.abc import Collection

from bot.model.request import Request
from bot.model.terms import DEFAULT_PREFERENCES, Preference
from bot.storage.database import Reader, Transaction, Writer, placeholders, upsert

_BATCH = 500
"""A query takes only so many parameters, and a daily may have any number of players."""


async def preferences_of(reader: Reader, player_id: int) -> Preference:
    stored = await reader.value("SELECT settings FROM players WHERE id = ?", player_id)
    return DEFAULT_PREFERENCES if stored is None else Preference(stored)


async def set_preferences(writer: Writer, player_id: int, chosen: Preference) -> None:
    sql = upsert("players", "id", "settings")
    await writer.execute(sql, player_id, chosen.value)


async def remember_name(transaction: Transaction, request: Request) -> None:
    """Names are kept because a mention that pings nobody may show as a raw id."""
    if request.name and request.guild_id:
        sql = upsert("names", "user_id, guild_id", "name")
        await transaction.execute(sql, request.user_id, request.guild_id, request.name)


async def names_of(
    reader: Reader, guild_id: int | None, user_ids: Collection[int]
) -> dict[int, str]:
    found: dict[int, str] = {}
    wanted = list(user_ids) if guild_id else []
    for start in range(0, len(wanted), _BATCH):
        batch = wanted[start : start + _BATCH]
        sql = f"""SELECT user_id, name FROM names
            WHERE guild_id = ? AND user_id IN ({placeholders(len(batch))})"""
        found |= {row[0]: row[1] for row in await reader.fetch(sql, guild_id, *batch)}
    return found
