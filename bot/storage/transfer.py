"""One database is copied into another here, with proof that the copy is whole."""

from collections.abc import AsyncIterator, Callable, Sequence
from graphlib import TopologicalSorter
from hashlib import sha256

from bot.errors import HostError
from bot.storage.database import Database, Reader, Row, placeholders


async def primary_keys(reader: Reader) -> dict[str, list[str]]:
    """List every table of data and its key, each after the tables that it refers to."""
    catalogue = reader.catalogue
    order: TopologicalSorter[str] = TopologicalSorter()
    for table in sorted(set(await reader.column(catalogue.tables)) - {"migrations"}):
        order.add(table, *set(await reader.column(catalogue.parents, table)) - {table})
    return {
        table: await reader.column(catalogue.primary_key, table) for table in order.static_order()
    }


async def count_rows(reader: Reader) -> int:
    tables = await primary_keys(reader)
    return sum([await reader.value(f"SELECT COUNT(*) FROM {table}") for table in tables])


async def copy_all(source: Database, target: Database, progress: Callable[[int], object]) -> None:
    """Copy in one transaction, which commits only if every table reads back the same."""
    # The source's write lock keeps a bot that was left running from changing it meanwhile.
    async with source.transaction() as frozen, target.transaction() as transaction:
        if await count_rows(transaction):
            raise HostError("The target database already holds data. Copy into an empty one.")
        for table, key in (await primary_keys(frozen)).items():
            if not key or not await transaction.column(target.catalogue.primary_key, table):
                raise HostError(f"The table {table} is not one of the bot's. Drop it, and retry.")
            written = read_back = 0
            async for rows in _batches(frozen, table, key):
                sql = f"INSERT INTO {table} VALUES ({placeholders(len(rows[0]))})"
                await transaction.execute_many(sql, rows)
                written += _checksum(rows)
                progress(len(rows))
            async for rows in _batches(transaction, table, key):
                read_back += _checksum(rows)
            if read_back != written:
                raise HostError(
                    f"The copy of {table} differs from its source, so nothing was kept."
                )


async def _batches(reader: Reader, table: str, columns: list[str]) -> AsyncIterator[Sequence[Row]]:
    width, key = len(columns), ", ".join(columns)
    after: Row = ()
    while True:
        where = f"WHERE ({key}) > ({placeholders(width)})" if after else ""
        sql = f"SELECT {key}, {table}.* FROM {table} {where} ORDER BY {key} LIMIT 2000"
        if not (rows := await reader.fetch(sql, *after)):
            return
        after = rows[-1][:width]
        yield [row[width:] for row in rows]


def _checksum(rows: Sequence[Row]) -> int:
    """It is a sum, because the two databases may sort text differently."""
    return sum(int.from_bytes(sha256(repr(tuple(row)).encode()).digest()) for row in rows)
