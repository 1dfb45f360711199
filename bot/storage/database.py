"""Queries are written against this narrow interface. Their parameters are `?`."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeAlias

from bot.storage.feed import Feed

Row: TypeAlias = Sequence[Any]
Value: TypeAlias = int | str | None

WAIT_SECONDS = 2
"""A write waits this long for a lock, before the player is told to try again."""


class Catalogue(NamedTuple):
    """One kind of database describes itself by these queries. Each gives a column of names."""

    tables: str
    primary_key: str
    """It selects the columns of table `?`'s key, in order."""
    parents: str
    """It selects the tables that table `?` refers to."""
    columns: str
    """It selects the columns of table `?`, in order."""


class Reader(Protocol):
    catalogue: Catalogue

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *values: Value) -> int:
        """Returns how many rows changed."""

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...

    def announce(self, topic: str, subject: int) -> None:
        """Notes a change, which the database's feed delivers if this transaction commits."""


Write: TypeAlias = Callable[[Transaction], Awaitable[None]]


class Database(Reader, Protocol):
    """Raises `StorageUnavailable` for any failure that is not the query's own fault."""

    feed: Feed
    failing: bool
    """The latest attempt to write ended in `StorageUnavailable`."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits if the block ends normally, and rolls back if not."""

    async def probe(self) -> None:
        """Makes a small write that leaves nothing behind, to learn whether writes work."""

    async def scrub(self) -> None:
        """Clears what has been deleted out of the database's files, as far as a client can."""

    async def tables(self, reader: Reader) -> set[str]: ...

    async def lock_schema(self, transaction: Transaction) -> None:
        """Keep other processes from migrating until the transaction ends."""

    async def close(self) -> None: ...


async def fetch_value(reader: Reader, sql: str, *values: Value) -> Any:
    """Return the first column of the first row, or None."""
    rows = await reader.fetch(sql, *values)
    return rows[0][0] if rows else None


async def fetch_column(reader: Reader, sql: str, *values: Value) -> list[Any]:
    return [row[0] for row in await reader.fetch(sql, *values)]


async def write_and_erase(transaction: Transaction) -> None:
    """This is the probe's write. An UPDATE that changed nothing might never reach the disk."""
    await transaction.execute("INSERT INTO migrations VALUES (0)")
    await transaction.execute("DELETE FROM migrations WHERE version = 0")


def placeholders(count: int) -> str:
    return ", ".join("?" * count)
