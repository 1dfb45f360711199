"""A digest says which slash commands Discord was last sent."""

from bot.storage.database import Reader, Writer, upsert


async def is_synced(reader: Reader, application_id: int, digest: str) -> bool:
    condition = "application_id = ? AND digest = ?"
    return await reader.has("synced_commands", condition, application_id, digest)


async def mark_synced(writer: Writer, application_id: int, digest: str) -> None:
    sql = upsert("synced_commands", "application_id", "digest")
    await writer.execute(sql, application_id, digest)
