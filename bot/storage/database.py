"""Queries, whose parameters are `?`, are written against this narrow interface."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from bot.model.posts import Change

log = logging.getLogger(__name__)
Row: TypeAlias = Sequence[Any]
Fields: TypeAlias = dict[str, Any]
Value: TypeAlias = int | str | None

WAIT_SECONDS = 2
"""A write waits this long for a lock, before the player is told to try again."""


class Feed:
    """The feed delivers what transactions announced, once they have committed."""

    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[Change], None]] = {}

    def subscribe(self, callback: Callable[[Change], None]) -> Callable[[], object]:
        """Return a function that unsubscribes.

        The committer waits for the callback, which should only note the change or start a task.
        """
        self._callbacks[subscription := object()] = callback
        return partial(self._callbacks.pop, subscription, None)

    def deliver(self, changes: Iterable[Change]) -> None:
        for change in changes:
            for callback in list(self._callbacks.values()):
                try:
                    callback(change)
                except Exception:
                    log.exception("A subscriber failed on %s.", change)


class Catalogue(NamedTuple):
    """One kind of database describes itself by these queries. Each gives a column of names."""

    tables: str
    primary_key: str
    """It selects the columns of table `?`'s key, in order."""
    parents: str
    """It selects the tables that table `?` refers to."""
    columns: str
    """It selects the columns of table `?`, in order."""


class Reader(ABC):
    catalogue: Catalogue

    @abstractmethod
    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]: ...

    async def column(self, sql: str, *values: Value) -> list[Any]:
        return [row[0] for row in await self.fetch(sql, *values)]

    async def value(self, sql: str, *values: Value) -> Any:
        """Return the first column of the first row, or None."""
        return next(iter(await self.column(sql, *values)), None)

    async def number(self, sql: str, *values: Value) -> int:
        """Return 0 if there is no row, or the value is null."""
        return int(await self.value(sql, *values) or 0)

    async def has(self, table: str, condition: str, *values: Value) -> bool:
        return bool(await self.fetch(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1", *values))


class Writer(Reader):
    @abstractmethod
    async def execute(self, sql: str, *values: Value) -> int:
        """Return how many rows changed."""


class Transaction(Writer):
    def __init__(self) -> None:
        self.changes: dict[Change, None] = {}

    @abstractmethod
    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...

    def announce(self, topic: str, subject: int) -> None:
        """Note a change, which the database's feed delivers once if this transaction commits."""
        self.changes[Change(topic, subject, local=True)] = None

    async def lock_table(self, table: str) -> None:
        """Wait for a table's other writers, and keep them out. On SQLite there are none."""

    async def lock_schema(self) -> None:
        """Keep other processes from migrating. On SQLite, any transaction does that already."""


Write: TypeAlias = Callable[[Transaction], Awaitable[None]]


class Database(Writer):
    """It raises `StorageUnavailable` for any failure that is not the query's own fault."""

    def __init__(self) -> None:
        self.feed = Feed()
        self.failing = False
        """The latest attempt to write ended in `StorageUnavailable`."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commit if the block ends normally, and roll back if not."""

    @abstractmethod
    async def close(self) -> None: ...

    async def execute(self, sql: str, *values: Value) -> int:
        async with self.transaction() as transaction:
            return await transaction.execute(sql, *values)

    async def probe(self) -> None:
        """Learn whether writes work. An UPDATE that changed nothing might never reach the disk."""
        async with self.transaction() as transaction:
            await transaction.execute("INSERT INTO migrations VALUES (0)")
            await transaction.execute("DELETE FROM migrations WHERE version = 0")

    async def scrub(self) -> None:
        """Clear what has been deleted out of the files, unless those are a server's to reclaim."""


def placeholders(count: int) -> str:
    return ", ".join("?" * count)


def replacing(key: str, columns: str) -> str:
    """Return the clause by which an insert overwrites these columns of a row that has its key."""
    assignments = ", ".join(f"{name} = excluded.{name}" for name in columns.split(", "))
    return f"ON CONFLICT ({key}) DO UPDATE SET {assignments}"


def upsert(table: str, key: str, columns: str) -> str:
    """Return the statement that adds or overwrites a row. It takes the key's values first."""
    names = f"{key}, {columns}"
    values = placeholders(len(names.split(", ")))
    return f"INSERT INTO {table} ({names}) VALUES ({values}) {replacing(key, columns)}"
