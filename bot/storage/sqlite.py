"""SQLite in WAL mode: one connection writes, and another reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import HostError, StorageUnavailable
from bot.storage.database import WAIT_SECONDS, Reader, Row, Transaction, Value, Write
from bot.storage.group_commit import GroupCommit

_ADVICE = {
    sqlite3.SQLITE_BUSY: "is locked. Close whatever else is writing to it",
    sqlite3.SQLITE_FULL: "has filled its disk. Free some space",
    sqlite3.SQLITE_IOERR: "can't be read or written. Check its disk and free space",
    sqlite3.SQLITE_READONLY: "is not writable. Fix its permissions, or change DATABASE_URL",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Set DATABASE_URL to a file in a writable folder",
    sqlite3.SQLITE_NOTADB: "is not a SQLite database. Restore a backup, or change DATABASE_URL",
    sqlite3.SQLITE_CORRUPT: "is corrupt, and was left as it is. Restore a backup",
}


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if advice is None:
            raise
        raise StorageUnavailable(f"The database {path} {advice}.") from error


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def check_integrity(path: Path) -> None:
    """Read-only, so that a damaged file stays as it is for whoever comes to rescue it."""
    with _explained(path), _read_only(path) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise HostError(f"The database {path} {_ADVICE[sqlite3.SQLITE_CORRUPT]}.")


def back_up(path: Path, target: Path) -> None:
    """A consistent copy, even while a bot writes. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with _explained(target), _read_only(path) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


class _Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._begun = False

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        await self._begin(sql)
        return list(await self._connection.execute_fetchall(sql, values))

    async def execute(self, sql: str, *values: Value) -> int:
        await self._begin(sql)
        return (await self._connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._begin(sql)
        await self._connection.executemany(sql, rows)

    async def _begin(self, sql: str) -> None:
        """Before an UPDATE sqlite3 begins by itself, which spares a click a trip to its thread."""
        first, self._begun = not self._begun, True
        if first and not sql.lstrip().startswith("UPDATE"):
            await self._connection.execute("BEGIN IMMEDIATE")


class Sqlite:
    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self.path = path
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()
        self._group = GroupCommit(self.transaction)

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise HostError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        async with AsyncExitStack() as stack:
            with _explained(path):
                # aiosqlite's thread complains on its way out if its own first open fails.
                sqlite3.connect(path).close()
                writer, reader = [
                    await stack.enter_async_context(
                        aiosqlite.connect(path, timeout=WAIT_SECONDS, isolation_level="IMMEDIATE")
                    )
                    for _ in range(2)
                ]
                await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST")
            stack.pop_all()
        return cls(path, writer, reader)

    async def use_wal(self) -> None:
        """Apart from `open`, because it writes to the file, which a refused one must be spared."""
        with _explained(self.path):
            await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _explained(self.path):
            return list(await self._reader.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        await self._take_turn()
        try:
            with _explained(self.path):
                yield _Transaction(self._writer)
                await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
        finally:
            self._writing.release()

    async def commit(self, write: Write) -> None:
        await self._group.commit(write)

    async def _take_turn(self) -> None:
        try:
            async with asyncio.timeout(2 * WAIT_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            advice = _ADVICE[sqlite3.SQLITE_BUSY]
            raise StorageUnavailable(f"The database {self.path} {advice}.") from None

    async def tables(self, reader: Reader) -> set[str]:
        rows = await reader.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows}

    async def lock_schema(self, transaction: Transaction) -> None:
        """Every transaction here takes the file's one write lock before its first statement."""

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
