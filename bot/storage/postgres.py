"""PostgreSQL, reached through asyncpg, lets several processes share a database."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any, Self

import asyncpg

from bot.errors import CommitUncertain, HostError, StorageUnavailable
from bot.storage.address import ADDRESS_ADVICE, check_address
from bot.storage.database import WAIT_SECONDS, Catalogue, Database, Row, Transaction, Value
from bot.storage.postgres_feed import Relay

QUERY_SECONDS = 60
_CLOSE_SECONDS = 2
_SCHEMA_LOCK = 0x501174
# The limit is set here and not on connecting, because PgBouncer refuses unknown start-up settings.
_BEGIN = f"BEGIN; SET LOCAL lock_timeout = '{WAIT_SECONDS}s'"
_CATALOGUE = Catalogue(
    tables="SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
    primary_key="""
        SELECT attname FROM pg_constraint
        JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
        WHERE conrelid = to_regclass(?) AND contype = 'p'
        ORDER BY array_position(conkey, attnum)""",
    parents="""
        SELECT relname FROM pg_constraint JOIN pg_class ON pg_class.oid = confrelid
        WHERE conrelid = to_regclass(?) AND contype = 'f'""",
    columns="""
        SELECT attname FROM pg_attribute
        WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""",
)
_DROPPED = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InternalClientError,  # A server's last words between queries can cause this.
)
_OUTAGES = (
    *_DROPPED,
    asyncpg.InterfaceError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InsufficientPrivilegeError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.PostgresSystemError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.LockNotAvailableError,
    asyncpg.TransactionRollbackError,
)


def _cause(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        raise StorageUnavailable(
            f"PostgreSQL failed ({_cause(error)}). Check the server."
        ) from error


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    first, *rest = sql.split("?")
    return first + "".join(f"${number}{text}" for number, text in enumerate(rest, 1))


async def _keep_session(connection: object) -> None:
    """No query changes a session's state, so the pool's reset would be a wasted round trip."""


class _Connection(Transaction):
    catalogue = _CATALOGUE

    def __init__(self, connection: Any) -> None:
        super().__init__()
        self._connection = connection
        self._timeout: float | None = QUERY_SECONDS

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        rows = await self._connection.fetch(_numbered(sql), *values, timeout=self._timeout)
        return [tuple(row) for row in rows]

    async def execute(self, sql: str, *values: Value) -> int:
        sql = _numbered(sql) if values else sql
        status = await self._connection.execute(sql, *values, timeout=self._timeout)
        count = status.rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(_numbered(sql), rows, timeout=self._timeout)

    async def lock_table(self, table: str) -> None:
        await self.execute(f"LOCK TABLE {table} IN SHARE ROW EXCLUSIVE MODE")

    async def lock_schema(self) -> None:
        """Another process's migration, and then our own, may take as long as they need."""
        self._timeout = None
        await self.execute("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
        await self.fetch("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)


class Postgres(Database):
    catalogue = _CATALOGUE

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", url: str) -> None:
        super().__init__()
        self._pool = pool
        self._relay = Relay(self.feed, url, on_silence=self._cut_connections)
        self._in_use: set[Any] = set()

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            check_address(url)
            # The relay's connection proves the address, so the pool can start empty.
            pool = asyncpg.create_pool(url, min_size=0, max_size=8, timeout=10, reset=_keep_session)
            database = cls(await pool, url)
            await database._relay.start()
        except (OSError, asyncpg.PostgresError) as error:
            raise HostError(
                f"Can't connect to PostgreSQL ({_cause(error)}). Check DATABASE_URL."
            ) from None
        except ValueError:  # Its message could quote part of the password.
            raise HostError(f"A PostgreSQL address {ADDRESS_ADVICE}.") from None
        return database

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        async with self._connection() as connection:
            return await _Connection(connection).fetch(sql, *values)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Any]:
        with _explained():
            if self._relay.hears_nothing:
                raise TimeoutError("it does not answer")
            connection = await self._pool.acquire(timeout=2 * WAIT_SECONDS)
            self._in_use.add(connection)
            try:
                if self._relay.hears_nothing:  # The silence began while this waited for the pool.
                    raise TimeoutError("it does not answer")
                yield connection
            finally:
                with suppress(*_OUTAGES):  # What was done is done, whatever befalls the connection.
                    try:
                        await self._pool.release(connection)
                    finally:
                        self._in_use.remove(connection)

    def _cut_connections(self) -> None:
        """Fail the queries that wait on a frozen server. A merely slow query keeps its time."""
        for connection in self._in_use:
            with suppress(asyncpg.InterfaceError):  # It has closed by itself.
                connection.terminate()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        try:
            async with self._connection() as connection:
                transaction = _Connection(connection)
                try:
                    await transaction.execute(_BEGIN)
                    yield transaction
                    await self._commit(transaction)
                except BaseException:
                    with suppress(*_OUTAGES):  # A lost connection has rolled back by itself.
                        await connection.execute("ROLLBACK", timeout=WAIT_SECONDS)
                    raise
        except StorageUnavailable:
            self.failing = True
            raise
        self.failing = False

    async def _commit(self, transaction: _Connection) -> None:
        try:
            await transaction.execute("COMMIT")
        except _DROPPED as error:
            raise CommitUncertain(
                f"PostgreSQL did not confirm a commit ({_cause(error)}). Check the server."
            ) from error
        finally:  # If the commit is in doubt, a needless notice is better than a missed one.
            self._relay.publish(transaction.changes)
        self.feed.deliver(transaction.changes)

    async def close(self) -> None:
        await self._relay.close()
        with suppress(TimeoutError):  # When cancelled, the pool cuts its connections instead.
            await asyncio.wait_for(self._pool.close(), _CLOSE_SECONDS)
