"""Copying one database into another, and proving that the copy is whole."""

from collections.abc import AsyncIterator, Callable, Sequence
from hashlib import sha256

from bot.errors import HostError
from bot.storage.database import Database, Reader, Row, fetch_value, placeholders

PRIMARY_KEYS = {
    "games": ("id",),
    "records": ("game_id",),
    "steps": ("game_id", "depth"),
    "players": ("id",),
    "standings": ("player_id", "guild_id", "board"),
    "deal_pool": ("deck",),
    "synced_commands": ("application_id",),
    "servers": ("id",),
    "spectators": ("game_id", "user_id"),
    "crew": ("game_id", "user_id"),
    "dailies": ("id",),
    "daily_tries": ("daily_id", "digest"),
    "races": ("id",),
    "racers": ("race_id", "user_id"),
}
"""Every table, each after those that it refers to."""


async def count_rows(reader: Reader) -> int:
    counts = [await fetch_value(reader, f"SELECT COUNT(*) FROM {table}") for table in PRIMARY_KEYS]
    return sum(counts)


async def copy_all(source: Database, target: Database, progress: Callable[[int], object]) -> None:
    """In one transaction, which commits only if every table reads back the same."""
    # The source's write lock keeps a bot that was left running from changing it meanwhile.
    async with source.transaction() as frozen, target.transaction() as transaction:
        if await count_rows(transaction):
            raise HostError("The target database already holds data. Copy into an empty one.")
        for table in PRIMARY_KEYS:
            written = read_back = 0
            async for rows in _batches(frozen, table):
                sql = f"INSERT INTO {table} VALUES ({placeholders(len(rows[0]))})"
                await transaction.execute_many(sql, rows)
                written += _checksum(rows)
                progress(len(rows))
            async for rows in _batches(transaction, table):
                read_back += _checksum(rows)
            if read_back != written:
                raise HostError(
                    f"The copy of {table} differs from its source, so nothing was kept."
                )


async def _batches(reader: Reader, table: str) -> AsyncIterator[Sequence[Row]]:
    width, key = len(PRIMARY_KEYS[table]), ", ".join(PRIMARY_KEYS[table])
    after: Row = ()
    while True:
        where = f"WHERE ({key}) > ({placeholders(width)})" if after else ""
        sql = f"SELECT {key}, {table}.* FROM {table} {where} ORDER BY {key} LIMIT 2000"
        if not (rows := await reader.fetch(sql, *after)):
            return
        after = rows[-1][:width]
        yield [row[width:] for row in rows]


def _checksum(rows: Sequence[Row]) -> int:
    """A sum, because the two databases may sort text differently."""
    return sum(int.from_bytes(sha256(repr(tuple(row)).encode()).digest()) for row in rows)
