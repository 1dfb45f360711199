"""Stores which slash commands Discord was last sent."""

from bot.storage.database import Reader, Transaction


async def is_synced(reader: Reader, application_id: int, digest: str) -> bool:
    sql = "SELECT 1 FROM synced_commands WHERE application_id = ? AND digest = ?"
    return bool(await reader.fetch(sql, application_id, digest))


async def mark_synced(transaction: Transaction, application_id: int, digest: str) -> None:
    sql = """INSERT INTO synced_commands (application_id, digest) VALUES (?, ?)
        ON CONFLICT (application_id) DO UPDATE SET digest = excluded.digest"""
    await transaction.execute(sql, application_id, digest)
