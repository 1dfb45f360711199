"""`export`, `backup` and `copy-db` take data out of the database."""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path

from tqdm import tqdm

import bot.wiring  # noqa: F401  # A contest's games can be read once it has declared its kind.
from bot.errors import HostError, UnreadableGame
from bot.monitoring.logs import start_logging
from bot.settings import load_settings
from bot.storage import games, history, transfer
from bot.storage.schema import is_postgres, opened
from bot.storage.sqlite_file import back_up, check_integrity


async def export() -> int:
    url = load_settings().database_url
    if not is_postgres(url):
        _sqlite_file(url)
    readable = 0
    async with opened(url) as database:
        start_logging()
        async for game in games.every_game(database):
            try:
                if (record := await history.record_of(database, game)).has_written_start:
                    print(json.dumps(record.fields()))
                readable += 1
            except UnreadableGame:
                print(f"Game {game.id} can't be read.", file=sys.stderr)
        return int(readable < await games.count_all(database))


def backup(file: Path | None) -> None:
    path = _sqlite_file(load_settings().database_url)
    target = file or path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%dT%H%M%SZ}.bak")
    if target.exists():
        raise HostError(f"{target} exists already. Name a new file.")
    check_integrity(path)
    back_up(path, target)
    print(target)


async def copy_db(url: str) -> None:
    if not is_postgres(url):
        raise HostError("The URL to copy to must start with postgresql://.")
    path = _sqlite_file(load_settings().database_url)
    async with opened(str(path)) as source, opened(url) as target:
        total = await transfer.count_rows(source)
        with tqdm(total=total, unit="row", disable=None) as progress:
            await transfer.copy_all(source, target, progress.update)
    print(f"Copied and verified {total:,} rows. Now set DATABASE_URL to the PostgreSQL address.")


def _sqlite_file(url: str) -> Path:
    if is_postgres(url):
        raise HostError("This needs DATABASE_URL to be a SQLite file. For PostgreSQL, use pg_dump.")
    if not Path(url).is_file():
        raise HostError(f"There is no database at {url}. Check DATABASE_URL.")
    return Path(url)
