"""SQLite's connections, and the two ways to run a transaction's statements on them."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import aiosqlite

from bot.storage.database import Catalogue, Row, Value
from bot.storage.feed import Announcements

CATALOGUE = Catalogue(
    tables="SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
    primary_key="SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk",
    parents='SELECT "table" FROM pragma_foreign_key_list(?)',
)


class Writer(sqlite3.Connection):
    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        # Left open, the cursor would reset its cached statement from whichever thread dropped it.
        with closing(super().executemany(sql, rows)) as cursor:
            return cursor


class OnLoop(NamedTuple):
    """Connections that the event loop uses itself, for statements quicker than a trip to a thread.

    It never waits on them for a lock or a commit.
    """

    writer: sqlite3.Connection
    """The one behind aiosqlite's writer, whose thread begins and ends each transaction."""
    reader: sqlite3.Connection


class BriefTransaction(Announcements):
    """Its statements run on the event loop."""

    catalogue = CATALOGUE

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        return self._connection.execute(sql, values).fetchall()

    async def execute(self, sql: str, *values: Value) -> int:
        return self._connection.execute(sql, values).rowcount

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        self._connection.executemany(sql, rows)


class ThreadedTransaction(Announcements):
    catalogue = CATALOGUE

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__()
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def execute(self, sql: str, *values: Value) -> int:
        return (await self._connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(sql, rows)
