"""PostgreSQL through asyncpg, for several processes on one database."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from typing import Any, Self

import asyncpg

from bot.errors import HostError, StorageUnavailable
from bot.storage.database import WAIT_SECONDS, Reader, Row, Transaction, Value, Write

_SCHEMA_LOCK = 0x501174
_OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InsufficientPrivilegeError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.LockNotAvailableError,
    asyncpg.TransactionRollbackError,
)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise StorageUnavailable(f"PostgreSQL failed ({cause}). Check the server.") from error


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    first, *rest = sql.split("?")
    return first + "".join(f"${number}{text}" for number, text in enumerate(rest, 1))


async def _keep_session(connection: object) -> None:
    """No query changes a session's state, so the pool's reset would be a wasted round trip."""


class _Connection:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        return [tuple(row) for row in await self._connection.fetch(_numbered(sql), *values)]

    async def execute(self, sql: str, *values: Value) -> int:
        count = (await self._connection.execute(_numbered(sql), *values)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        await self._connection.executemany(_numbered(sql), rows)


class Postgres:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=8,
                timeout=10,
                command_timeout=60,
                reset=_keep_session,
                server_settings={"lock_timeout": f"{WAIT_SECONDS}s"},
            )
        except (OSError, asyncpg.PostgresError) as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise HostError(f"Can't connect to PostgreSQL ({cause}). Check DATABASE_URL.") from None
        except ValueError:  # Its message could quote part of the password.
            raise HostError(
                "DATABASE_URL must look like postgresql://user:password@host/name."
            ) from None
        return cls(pool)

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _explained():
            async with self._pool.acquire(timeout=2 * WAIT_SECONDS) as connection:
                return await _Connection(connection).fetch(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        with _explained():
            async with (
                self._pool.acquire(timeout=2 * WAIT_SECONDS) as connection,
                connection.transaction(),
            ):
                yield _Connection(connection)

    async def commit(self, write: Write) -> None:
        async with self.transaction() as transaction:  # The server groups commits by itself.
            await write(transaction)

    async def tables(self, reader: Reader) -> set[str]:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return {name for (name,) in await reader.fetch(sql)}

    async def lock_schema(self, transaction: Transaction) -> None:
        await transaction.execute("SET LOCAL lock_timeout = 0")
        await transaction.fetch("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    async def close(self) -> None:
        await self._pool.close()
