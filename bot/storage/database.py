"""The narrow interface that queries are written against. Parameters are `?`."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeAlias

Row: TypeAlias = Sequence[Any]
Value: TypeAlias = int | str | None

WAIT_SECONDS = 2
"""How long a write waits for a lock before the player is told to try again."""


class Reader(Protocol):
    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *values: Value) -> int:
        """Returns how many rows changed."""

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...


Write: TypeAlias = Callable[[Transaction], Awaitable[None]]


class Database(Reader, Protocol):
    """Raises `StorageUnavailable` for any failure that is not the query's own fault."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits if the block ends normally, and rolls back if not."""

    async def commit(self, write: Write) -> None:
        """A transaction for the click path, which may be shared with other writes.

        So a write may be run twice, and may not rely on what it reads of another game's rows.
        """

    async def tables(self, reader: Reader) -> set[str]: ...

    async def lock_schema(self, transaction: Transaction) -> None:
        """Keep other processes from migrating until the transaction ends."""

    async def close(self) -> None: ...


async def fetch_value(reader: Reader, sql: str, *values: Value) -> Any:
    """The first column of the first row, or None."""
    rows = await reader.fetch(sql, *values)
    return rows[0][0] if rows else None


def placeholders(count: int) -> str:
    return ", ".join("?" * count)
