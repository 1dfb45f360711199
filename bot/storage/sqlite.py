"""SQLite runs in WAL mode, so that one connection writes and others need not wait to read."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import aiosqlite

from bot.errors import HostError, StorageUnavailable
from bot.storage.database import WAIT_SECONDS, Catalogue, Database, Row, Transaction, Value
from bot.storage.sqlite_file import ADVICE, explained

log = logging.getLogger(__name__)

SCRUB_RETRY_SECONDS = 5
_SCRUB_WAIT_MS = 50
"""Emptying the WAL waits this long for readers. Every write waits with it."""
_CATALOGUE = Catalogue(
    tables="SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
    primary_key="SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk",
    parents='SELECT "table" FROM pragma_foreign_key_list(?)',
    columns="SELECT name FROM pragma_table_info(?)",
)


def statements(script: str) -> Iterator[str]:
    """Split where SQLite's own tokeniser would: not in a string, a comment or a trigger."""
    statement = ""
    for piece in re.split("(?<=;)", script):
        statement += piece
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if not sqlite3.complete_statement(f";{statement}"):  # More is left than a comment.
        yield statement


class _Transaction(Transaction):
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


class _Batch(NamedTuple):
    """These transactions share one of SQLite's."""

    members: list[_Transaction]
    committed: asyncio.Task[None]


class Sqlite(Database):
    catalogue = _CATALOGUE

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        super().__init__()
        self.path = path
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()
        self._batch: _Batch | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        if sqlite3.sqlite_version_info < (3, 35):
            raise HostError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.35 or later.")
        async with AsyncExitStack() as stack:
            with explained(path):
                connect = partial(aiosqlite.connect, path, timeout=WAIT_SECONDS)
                writer = await stack.enter_async_context(connect())
                reader = await stack.enter_async_context(connect())
                await writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            stack.pop_all()
        return cls(path, writer, reader)

    async def use_wal(self) -> None:
        """This is apart from `open` because it writes, and a refused file must be spared that."""
        with explained(self.path):
            await self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with explained(self.path):
            return list(await self._reader.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Those that are already waiting join this one, by savepoints, and share its commit.

        A commit waits for the disk, so one for each click would set the rate that a bot can serve.
        """
        async with self._turn_to_write():
            if (batch := self._batch) is None:
                batch = await self._begin_batch()
            else:
                await self._writer.execute_fetchall("SAVEPOINT member")
            is_first, transaction = not batch.members, _Transaction(self._writer)
            try:
                yield transaction
            except BaseException:
                await self._take_back(is_first)
                raise
            batch.members.append(transaction)
        await asyncio.shield(batch.committed)

    async def scrub(self) -> None:
        """Deleted rows are overwritten as they go, but the WAL keeps their pages' old versions."""
        if not await self._empty_wal() and (self._scrubbing is None or self._scrubbing.done()):
            log.info("Something is reading %s, so its WAL will be emptied later.", self.path)
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_RETRY_SECONDS)  # SQLite has no event to wait for.
            if await self._empty_wal():
                return

    async def _empty_wal(self) -> bool:
        with suppress(StorageUnavailable):
            async with self._turn_outside_a_batch():
                run = self._writer.execute_fetchall
                try:
                    await run(f"PRAGMA busy_timeout = {_SCRUB_WAIT_MS}")
                    [(held_up, _, _)] = await run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await run(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000:.0f}")
                return not held_up
        return False

    async def compact(self) -> None:
        """Rewrite the file, which drops what an older version deleted without overwriting."""
        async with self._turn_outside_a_batch():
            await self._writer.executescript("VACUUM")

    async def _begin_batch(self) -> _Batch:
        try:
            await self._writer.execute_fetchall("BEGIN IMMEDIATE")
        except asyncio.CancelledError:  # The thread begins it all the same.
            await self._writer.rollback()
            raise
        members: list[_Transaction] = []
        self._batch = _Batch(members, asyncio.create_task(self._commit(members)))
        return self._batch

    async def _take_back(self, is_first: bool) -> None:
        """Some faults, such as a full disk, have rolled back the whole batch already."""
        if is_first or not self._writer.in_transaction:
            self._batch = None
            await self._writer.rollback()
        else:
            await self._writer.execute_fetchall("ROLLBACK TO member")

    async def _commit(self, members: list[_Transaction]) -> None:
        """It takes its turn behind the transactions that were waiting when the batch began."""
        async with self._writing:
            if self._batch is None or self._batch.members is not members:
                if members:
                    raise StorageUnavailable(f"The database {self.path} could not be written.")
                return
            self._batch = None
            try:
                with explained(self.path):
                    await self._writer.commit()
            except BaseException:
                self.failing = True
                await self._writer.rollback()
                raise
            self.failing = False
        for member in members:
            self.feed.deliver(member.changes)

    @asynccontextmanager
    async def _turn_outside_a_batch(self) -> AsyncIterator[None]:
        while True:
            async with self._turn_to_write():
                if self._batch is None:
                    yield
                    return

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(2 * WAIT_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            self.failing = True
            advice = ADVICE[sqlite3.SQLITE_BUSY]
            raise StorageUnavailable(f"The database {self.path} {advice}.") from None
        try:
            with explained(self.path):
                yield
        except StorageUnavailable:
            self.failing = True
            raise
        finally:
            self._writing.release()

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
            await asyncio.wait([self._scrubbing])
        if self._batch:
            await asyncio.wait([self._batch.committed])
        await self._reader.close()
        await self._writer.close()
