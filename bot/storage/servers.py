"""Stores each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Iterable

from bot.model.changes import Topic
from bot.model.server import Server
from bot.model.timetable import Era, Timetable
from bot.storage.database import Reader, Transaction, Value, fetch_column, fetch_value
from engine.games import VARIANTS


def _setup_columns(server: Server) -> dict[str, Value]:
    return {
        "daily_variant": server.daily_rules.key if server.daily_rules else None,
        "daily_channel_id": server.daily_channel_id,
        "public_channels": " ".join(map(str, server.public_channels)),
        "threads": int(server.threads),
        "language": server.language,
        "league_role_id": server.league_role_id,
        "log_channel_id": server.log_channel_id,
        "daily_rotation": " ".join(rules.key if rules else "-" for rules in server.rotation),
        "zones": json.dumps(server.timetable.changes),
        "daily_posts": int(server.daily_posts),
        "offered": int(server.was_offered),
    }


_COLUMNS = ("season", *_setup_columns(Server()))


def decode_timetable(zones: str | None) -> Timetable:
    return Timetable(tuple(map(Era._make, json.loads(zones or "[]"))))


async def load(reader: Reader, guild_id: int | None) -> Server:
    sql = f"SELECT {', '.join(_COLUMNS)} FROM servers WHERE id = ?"
    for values in await reader.fetch(sql, guild_id):
        row = dict(zip(_COLUMNS, values, strict=True))
        return Server(
            season=row["season"],
            daily_rules=VARIANTS.get(row["daily_variant"]),
            daily_channel_id=row["daily_channel_id"],
            public_channels=tuple(map(int, row["public_channels"].split())),
            threads=bool(row["threads"]),
            language=row["language"],
            league_role_id=row["league_role_id"],
            log_channel_id=row["log_channel_id"],
            rotation=tuple(map(VARIANTS.get, row["daily_rotation"].split())) or Server().rotation,
            timetable=decode_timetable(row["zones"]),
            daily_posts=bool(row["daily_posts"]),
            was_offered=bool(row["offered"]),
        )
    return Server()


async def timetable_of(reader: Reader, guild_id: int | None) -> Timetable:
    sql = "SELECT zones FROM servers WHERE id = ?"
    return decode_timetable(await fetch_value(reader, sql, guild_id))


async def ensure(transaction: Transaction, guild_id: int) -> None:
    """Give a server its row, for others to refer to."""
    sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING"
    await transaction.execute(sql, guild_id)


async def lock(transaction: Transaction, guild_id: int) -> Server:
    """Load a server, and keep others from changing it until the transaction ends."""
    sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET id = excluded.id"
    await transaction.execute(sql, guild_id)
    transaction.announce(Topic.SERVER, guild_id)
    return await load(transaction, guild_id)


async def save_setup(transaction: Transaction, guild_id: int, server: Server) -> None:
    row = _setup_columns(server)
    sql = f"UPDATE servers SET {' = ?, '.join(row)} = ? WHERE id = ?"
    await transaction.execute(sql, *row.values(), guild_id)


async def end_season(transaction: Transaction, guild_id: int, season: int) -> bool:
    """Return false if that season has ended already."""
    await lock(transaction, guild_id)
    sql = "UPDATE servers SET season = season + 1 WHERE id = ? AND season = ?"
    return bool(await transaction.execute(sql, guild_id, season))


async def joined(reader: Reader) -> set[int]:
    return set(await fetch_column(reader, "SELECT id FROM servers WHERE joined = 1"))


async def set_membership(
    transaction: Transaction, guild_ids: Iterable[int], removed_at: int | None
) -> None:
    sql = """INSERT INTO servers (id, joined, removed_at) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET joined = excluded.joined, removed_at = excluded.removed_at"""
    rows = [(guild_id, int(removed_at is None), removed_at) for guild_id in guild_ids]
    await transaction.execute_many(sql, rows)


async def one_removed_before(reader: Reader, moment: int) -> int | None:
    sql = "SELECT id FROM servers WHERE removed_at < ? LIMIT 1"
    guild_id: int | None = await fetch_value(reader, sql, moment)
    return guild_id
