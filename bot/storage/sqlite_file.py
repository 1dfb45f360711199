"""A SQLite file is checked, locked and copied here, and its faults are put in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError, StorageUnavailable

ADVICE = {
    sqlite3.SQLITE_BUSY: "is locked. Close whatever else is writing to it",
    sqlite3.SQLITE_FULL: "has filled its disk. Free some space",
    sqlite3.SQLITE_IOERR: "can't be read or written. Check its disk and free space",
    sqlite3.SQLITE_READONLY: "is not writable. Fix its permissions, or change DATABASE_URL",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Set DATABASE_URL to a file in a writable folder",
    sqlite3.SQLITE_NOTADB: "is not a SQLite database. Restore a backup, or change DATABASE_URL",
    sqlite3.SQLITE_CORRUPT: "is corrupt, and was left as it is. Restore a backup",
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        advice = ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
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


def require_writable(path: Path) -> None:
    folder_ok = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    if not folder_ok or (path.exists() and not (path.is_file() and os.access(path, os.W_OK))):
        raise HostError(f"Can't write {path}. Set DATABASE_URL to a file in a writable folder.")


@contextmanager
def only_bot_on(path: Path) -> Iterator[None]:
    """Hold a lock beside the file, which the system lets go of however the process ends."""
    require_writable(path)
    lock = FileLock(f"{path.resolve()}-lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise HostError(
            f"Another copy of the bot is running on {path.resolve()}. Stop it first: on SQLite, "
            "neither would hear of the other's moves. Several processes need PostgreSQL."
        ) from None
    except OSError as error:
        raise HostError(f"Can't write {lock.lock_file}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def check_integrity(path: Path) -> None:
    """It only reads, so that a damaged file stays as it is for whoever comes to rescue it."""
    with explained(path), _read_only(path) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise HostError(f"The database {path} {ADVICE[sqlite3.SQLITE_CORRUPT]}.")


def back_up(path: Path, target: Path) -> None:
    """Make a consistent copy, even while a bot writes. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with explained(path), _read_only(path) as connection:
            connection.execute("SELECT 1 FROM sqlite_master").fetchall()
            with _blamed_on_copy(target):
                connection.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
