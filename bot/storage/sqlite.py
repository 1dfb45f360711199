"""SQLite in WAL mode: one connection writes, and others read without waiting for it."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import HostError, StorageUnavailable
from bot.storage.database import (
    WAIT_SECONDS,
    Catalogue,
    Reader,
    Row,
    Transaction,
    Value,
    fetch_column,
    write_and_erase,
)
from bot.storage.feed import Announcements, Feed

log = logging.getLogger(__name__)

SCRUB_RETRY_SECONDS = 5
_SCRUB_WAIT_MS = 50
"""How long emptying the WAL waits for readers. Every write waits with it."""
_CATALOGUE = Catalogue(
    tables="SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
    primary_key="SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk",
    parents='SELECT "table" FROM pragma_foreign_key_list(?)',
)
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


@contextmanager
def _blamed_on_copy(target: Path) -> Iterator[None]:
    """Damage and locks are the source's. Once that has been read, the rest are the copy's."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        advice = "Check that its folder exists, is writable and has room"
        raise StorageUnavailable(f"Can't write the copy {target} ({error}). {advice}.") from error


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def check_integrity(path: Path) -> None:
    """Read-only, so that a damaged file stays as it is for whoever comes to rescue it."""
    with _explained(path), _read_only(path) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise HostError(f"The database {path} {_ADVICE[sqlite3.SQLITE_CORRUPT]}.")


def statements(script: str) -> Iterator[str]:
    """Splits where SQLite's own tokeniser would: not in a string, a comment or a trigger."""
    statement = ""
    for piece in re.split("(?<=;)", script):
        statement += piece
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if not sqlite3.complete_statement(f";{statement}"):  # More is left than a comment.
        yield statement


def back_up(path: Path, target: Path) -> None:
    """A consistent copy, even while a bot writes. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with _explained(path), _read_only(path) as connection:
            connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            with _blamed_on_copy(target):
                connection.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


class _Transaction(Announcements):
    catalogue = _CATALOGUE

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__()
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def execute(self, sql: str, *values: Value) -> int:
        return (await self._connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        # Left open, the cursor would reset its cached statement from whichever thread dropped it.
        await (await self._connection.executemany(sql, rows)).close()


class Sqlite:
    catalogue = _CATALOGUE

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self.path = path
        self.feed = Feed()
        self.failing = False
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise HostError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        async with AsyncExitStack() as stack:
            with _explained(path):
                writer = await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=WAIT_SECONDS)
                )
                reader = await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=WAIT_SECONDS)
                )
                await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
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
        async with self._turn_to_write():
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield (transaction := _Transaction(self._writer))
                await self._commit(transaction)
            except BaseException:
                await self._writer.rollback()
                raise

    async def probe(self) -> None:
        async with self.transaction() as transaction:
            await write_and_erase(transaction)

    async def scrub(self) -> None:
        """Deleted rows are overwritten as they go, but the WAL keeps their pages' old versions."""
        if not await self._empty_wal() and (self._scrubbing is None or self._scrubbing.done()):
            log.info("Something is reading %s, so its WAL will be emptied later.", self.path)
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        await asyncio.sleep(SCRUB_RETRY_SECONDS)
        while not await self._empty_wal():  # noqa: ASYNC110  # SQLite has no event to wait for.
            await asyncio.sleep(SCRUB_RETRY_SECONDS)

    async def _empty_wal(self) -> bool:
        with suppress(StorageUnavailable):
            async with self._turn_to_write():
                run = self._writer.execute_fetchall
                try:
                    await run(f"PRAGMA busy_timeout = {_SCRUB_WAIT_MS}")
                    [(held_up, _, _)] = await run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await run(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000:.0f}")
                return not held_up
        return False

    async def compact(self) -> None:
        """Rewrites the file, which drops what an older version deleted without overwriting."""
        async with self._turn_to_write():
            await self._writer.executescript("VACUUM")

    async def _commit(self, transaction: Announcements) -> None:
        try:
            await self._writer.commit()
        except asyncio.CancelledError:  # The thread commits all the same, so wait and tell of it.
            await self._writer.commit()
            self.feed.deliver(transaction.changes)
            raise
        self.feed.deliver(transaction.changes)

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(2 * WAIT_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            self.failing = True
            advice = _ADVICE[sqlite3.SQLITE_BUSY]
            raise StorageUnavailable(f"The database {self.path} {advice}.") from None
        try:
            with _explained(self.path):
                yield
            self.failing = False
        except StorageUnavailable:
            self.failing = True
            raise
        finally:
            self._writing.release()

    async def tables(self, reader: Reader) -> set[str]:
        return set(await fetch_column(reader, _CATALOGUE.tables))

    async def lock_schema(self, transaction: Transaction) -> None:
        """Every transaction here takes the file's one write lock before its first statement."""

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
            await asyncio.wait([self._scrubbing])
        await self._reader.close()
        await self._writer.close()
