"""Locks, slow statements and damage, and what deleting leaves behind."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot.errors import StorageUnavailable
from bot.storage import postgres, sqlite
from bot.storage.database import ByKey, fetch_column
from bot.storage.schema import MIGRATIONS, opened

NOTES = [*MIGRATIONS, "CREATE TABLE notes (id INTEGER PRIMARY KEY, words TEXT)"]


async def add_note(number, transaction):
    await transaction.execute("INSERT INTO notes VALUES (?, ?)", number, "forget me " * 20)


async def test_deleted_rows_cannot_be_read_from_the_files(sqlite_url, tmp_path):
    def readable():
        return any(b"forget me" in file.read_bytes() for file in tmp_path.iterdir())

    async with opened(sqlite_url, NOTES) as database:
        await asyncio.gather(*(database.commit(partial(add_note, n)) for n in range(300)))
        await database.scrub()
        async with database.transaction() as transaction:
            await transaction.execute("DELETE FROM notes")
        assert readable()
        await database.scrub()
        assert not readable()


async def test_an_upgrade_clears_what_the_older_version_had_deleted(sqlite_url):
    async with opened(sqlite_url, NOTES) as database:
        await asyncio.gather(*(database.commit(partial(add_note, n)) for n in range(300)))
    with closing(sqlite3.connect(sqlite_url)) as older:
        older.executescript("PRAGMA secure_delete = FAST; DELETE FROM notes")
    assert b"forget me" in Path(sqlite_url).read_bytes()
    async with opened(sqlite_url, [*NOTES, "DROP TABLE notes"]):
        assert b"forget me" not in Path(sqlite_url).read_bytes()


async def test_writes_that_share_a_commit_share_one_wait_for_a_lock(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.1)
    async with opened(sqlite_url, NOTES) as database:
        run = []
        await database._writer.set_trace_callback(run.append)
        with closing(sqlite3.connect(sqlite_url)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            commits = (database.commit(partial(add_note, n)) for n in range(10))
            outcomes = await asyncio.gather(*commits, return_exceptions=True)
        assert all("is locked" in str(outcome) for outcome in outcomes)
        assert run == ["BEGIN IMMEDIATE"]
        assert database.failing
        await database.probe()
        assert not database.failing


async def test_a_look_up_sees_only_what_is_committed_and_no_lock_holds_it_up(sqlite_url):
    async def look_up(number):
        return await fetch_column(database, ByKey("SELECT id FROM notes WHERE id = ?"), number)

    async def add_and_look(transaction):
        await add_note(2, transaction)
        assert await look_up(2) == []

    async with opened(sqlite_url, NOTES) as database:
        await database.commit(partial(add_note, 1))
        with closing(sqlite3.connect(sqlite_url)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            # Were the lock waited for on the event loop, the outsider could never let it go.
            waiting = asyncio.create_task(database.commit(add_and_look))
            await asyncio.sleep(0.05)
            assert (await look_up(1), waiting.done()) == ([1], False)
        await waiting
        assert await look_up(2) == [2]


async def test_a_failed_backup_names_the_file_at_fault(sqlite_url, tmp_path):
    path = Path(sqlite_url)
    async with opened(sqlite_url):
        pass
    with pytest.raises(StorageUnavailable, match=r"Can't write the copy .*copy\.db"):
        sqlite.back_up(path, tmp_path / "nowhere" / "copy.db")
    path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff"))
    with pytest.raises(StorageUnavailable, match=r"solitaire\.db is corrupt"):
        sqlite.back_up(path, tmp_path / "copy.db")
    assert not list(tmp_path.glob("copy*"))


async def test_a_migration_may_hold_semicolons_in_strings_and_comments(either_url):
    script = "-- One; two.\nINSERT INTO notes VALUES (1, 'a;b'); /* ; */\n-- The end; really."
    async with opened(either_url, [*NOTES, script]) as database:
        assert await fetch_column(database, "SELECT words FROM notes") == ["a;b"]


async def test_a_migration_may_take_longer_than_a_query(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "QUERY_SECONDS", 0.5)
    async with opened(postgres_url, [*MIGRATIONS, "SELECT pg_sleep(0.7)"]) as database:
        with pytest.raises(StorageUnavailable, match="TimeoutError"):
            await database.fetch("SELECT pg_sleep(0.7)")


async def test_a_stuck_query_does_not_keep_postgres_from_closing(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "_CLOSE_SECONDS", 0.1)
    async with opened(postgres_url) as database:
        stuck = asyncio.create_task(database.fetch("SELECT pg_sleep(5)"))
        await asyncio.sleep(0.2)
    with pytest.raises(StorageUnavailable):
        await stuck
