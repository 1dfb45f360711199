"""A player's preferences are stored once they differ from the defaults."""

from bot.model.preferences import DEFAULT_PREFERENCES, Preference
from bot.storage.database import Reader, Transaction, fetch_value


async def settings_of(reader: Reader, player_id: int) -> Preference:
    stored = await fetch_value(reader, "SELECT settings FROM players WHERE id = ?", player_id)
    return DEFAULT_PREFERENCES if stored is None else Preference(stored)


async def set_settings(transaction: Transaction, player_id: int, settings: Preference) -> None:
    sql = """INSERT INTO players (id, settings) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"""
    await transaction.execute(sql, player_id, settings.value)
