"""SQLite in WAL mode: one connection writes, and others read without waiting for it."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
    contextmanager,
    suppress,
)
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import HostError, StorageUnavailable
from bot.storage.database import (
    WAIT_SECONDS,
    ByKey,
    Reader,
    Row,
    Transaction,
    Value,
    Write,
    fetch_column,
    write_and_erase,
)
from bot.storage.feed import Announcements, Feed
from bot.storage.group_commit import GroupCommit
from bot.storage.sqlite_connections import (
    CATALOGUE,
    BriefTransaction,
    OnLoop,
    ThreadedTransaction,
    Writer,
)

log = logging.getLogger(__name__)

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


class Sqlite:
    catalogue = CATALOGUE

    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        on_loop: OnLoop | None = None,
    ) -> None:
        """Without `on_loop`, which `open` always gives, every statement goes to a thread."""
        self.path = path
        self.feed = Feed()
        self.failing = False
        self._writer, self._reader, self._on_loop = writer, reader, on_loop
        self._writing = asyncio.Lock()
        self._group = GroupCommit(self._brief_transaction)

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise HostError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        async with AsyncExitStack() as stack:
            with _explained(path):
                on_loop = OnLoop(
                    sqlite3.connect(path, WAIT_SECONDS, factory=Writer, check_same_thread=False),
                    stack.enter_context(closing(sqlite3.connect(path, timeout=0))),
                )
                writer = aiosqlite.Connection(lambda: on_loop.writer, iter_chunk_size=64)
                reader = aiosqlite.connect(path, timeout=WAIT_SECONDS)
                for connection in (writer, reader):
                    await stack.enter_async_context(connection)
                await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            stack.pop_all()
        return cls(path, writer, reader, on_loop)

    async def use_wal(self) -> None:
        """Apart from `open`, because it writes to the file, which a refused one must be spared."""
        with _explained(self.path):
            await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        if isinstance(sql, ByKey) and self._on_loop:
            with suppress(sqlite3.Error):  # The thread can wait for a lock, or explain a fault.
                return self._on_loop.reader.execute(sql, values).fetchall()
        with _explained(self.path):
            return list(await self._reader.execute_fetchall(sql, values))

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return self._begun(ThreadedTransaction(self._writer))

    async def commit(self, write: Write) -> None:
        await self._group.commit(write)

    async def probe(self) -> None:
        await self.commit(write_and_erase)

    async def scrub(self) -> None:
        """Deleted rows are overwritten as they go, but the WAL keeps their pages' old versions."""
        async with self._turn_to_write(), self._writer.cursor() as outside_a_transaction:
            await outside_a_transaction.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            [(held_up, _, _)] = await outside_a_transaction.fetchall()
        if held_up:
            log.warning("Another program is reading %s, so its WAL was not emptied.", self.path)

    async def compact(self) -> None:
        """Rewrites the file, which drops what an older version deleted without overwriting."""
        async with self._turn_to_write():
            await self._writer.executescript("VACUUM")
        await self.scrub()

    def _brief_transaction(self) -> AbstractAsyncContextManager[Transaction]:
        if self._on_loop is None:
            return self.transaction()
        return self._begun(BriefTransaction(self._on_loop.writer))

    @asynccontextmanager
    async def _begun(
        self, transaction: ThreadedTransaction | BriefTransaction
    ) -> AsyncIterator[Transaction]:
        async with self._turn_to_write():
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield transaction
                await self._commit(transaction)
            except BaseException:
                await self._writer.rollback()
                raise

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
        return set(await fetch_column(reader, CATALOGUE.tables))

    async def lock_schema(self, transaction: Transaction) -> None:
        """Every transaction here takes the file's one write lock before its first statement."""

    async def close(self) -> None:
        if self._on_loop:
            self._on_loop.reader.close()
        await self._reader.close()
        await self._writer.close()
