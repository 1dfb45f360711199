"""These queries keep each server's settings, and whether the bot is still in it."""

from collections.abc import Iterable
from typing import Any

from bot.model.posts import Topic
from bot.model.server import Server, Timetable
from bot.storage.database import Reader, Transaction, upsert
from bot.storage.rows import Form, Rows

_CHANNELS = Form.single(
    "public_channels", lambda ids: " ".join(map(str, ids)), lambda ids: tuple(map(int, ids.split()))
)
_SERVERS = Rows("servers", Server, {"public_channels": _CHANNELS})


async def load(reader: Reader, guild_id: int | None) -> Server:
    return await _SERVERS.first(reader, "id = ?", guild_id) or Server()


async def timetable_of(reader: Reader, guild_id: int | None) -> Timetable:
    return (await load(reader, guild_id)).timetable


async def ensure(transaction: Transaction, guild_id: int) -> None:
    """Give a server its row, for others to refer to."""
    sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING"
    await transaction.execute(sql, guild_id)


async def lock(transaction: Transaction, guild_id: int) -> Server:
    """Load a server, and keep others from changing it until the transaction ends."""
    sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET id = excluded.id"
    await transaction.execute(sql, guild_id)
    return await load(transaction, guild_id)


async def change(transaction: Transaction, guild_id: int, **changes: Any) -> Server:
    """Change some of a server's settings, and return them all as they were."""
    before = await lock(transaction, guild_id)
    await _SERVERS.update(transaction, before, before._replace(**changes), id=guild_id)
    transaction.announce(Topic.SERVER, guild_id)
    return before


async def joined(reader: Reader) -> set[int]:
    return set(await reader.column("SELECT id FROM servers WHERE joined = 1"))


async def set_membership(
    transaction: Transaction, guild_ids: Iterable[int], removed_at: int | None
) -> None:
    sql = upsert("servers", "id", "joined, removed_at")
    rows = [(guild_id, int(removed_at is None), removed_at) for guild_id in guild_ids]
    await transaction.execute_many(sql, rows)


async def removed_before(reader: Reader, moment: int) -> list[int]:
    return await reader.column("SELECT id FROM servers WHERE removed_at < ?", moment)
