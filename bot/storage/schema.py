"""Opening a database brings it to this version's format, through numbered migrations."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from bot.errors import HostError
from bot.storage.database import Database, Reader
from bot.storage.sqlite import Sqlite, statements
from bot.storage.sqlite_file import back_up, check_integrity

log = logging.getLogger(__name__)

_SCRIPTS = sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda f: f.name)
MIGRATIONS = [script.read_text("utf-8") for script in _SCRIPTS if script.name.endswith(".sql")]


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


@asynccontextmanager
async def opened(url: str, migrations: Sequence[str] = MIGRATIONS) -> AsyncIterator[Database]:
    """Open and migrate. A corrupt, foreign or newer database is refused before any write."""
    database = await _connect(url)
    try:
        version = await _version(database, len(migrations))
        if isinstance(database, Sqlite):
            if 0 < version < len(migrations):
                copy = database.path.with_name(f"{database.path.name}.v{version}.bak")
                await asyncio.to_thread(back_up, database.path, copy)
                log.info("Copied the database to %s before migrating it.", copy)
                await database.compact()
            await database.use_wal()
        await _migrate(database, migrations)
        if version:  # The last run may have stopped before it could finish an erasure.
            await database.scrub()
        yield database
    finally:
        await database.close()


async def inspect_database(url: str | Path) -> int:
    """Find the format of an existing database, without writing to it."""
    database = await _connect(str(url))
    try:
        return await _version(database, len(MIGRATIONS))
    finally:
        await database.close()


async def _connect(url: str) -> Database:
    if not is_postgres(url):
        if await asyncio.to_thread(Path(url).is_file):
            await asyncio.to_thread(check_integrity, Path(url))
        return await Sqlite.open(Path(url))
    if find_spec("asyncpg") is None:
        raise HostError("PostgreSQL needs an extra: in the checkout, pip install '.[postgres]'.")
    from bot.storage.postgres import Postgres

    return await Postgres.open(url)


async def _version(reader: Reader, newest: int) -> int:
    tables = await reader.column(reader.catalogue.tables)
    if "migrations" not in tables:
        if tables:
            raise HostError("That database holds another program's tables. Change DATABASE_URL.")
        return 0
    version = await reader.number("SELECT MAX(version) FROM migrations")
    if version > newest:
        raise HostError(
            f"The database has format {version}, from a newer solitaire-bot; this one reads up to "
            f"{newest}. Upgrade the bot, or restore an older backup."
        )
    return version


async def _migrate(database: Database, migrations: Sequence[str]) -> None:
    async with database.transaction() as transaction:
        await transaction.lock_schema()
        done = await _version(transaction, len(migrations))
        await transaction.execute(
            "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)"
        )
        # This write changes nothing, but makes a read-only database fail now and not on a click.
        await transaction.execute("UPDATE migrations SET version = version WHERE version = 1")
        for version, script in enumerate(migrations[done:], done + 1):
            for statement in statements(script):
                await transaction.execute(statement)
            await transaction.execute("INSERT INTO migrations VALUES (?)", version)
