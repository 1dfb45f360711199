"""Storage copes with locks, slow statements and damage, and deleting leaves nothing behind."""

import asyncio
import sqlite3
import sys
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

from bot.errors import StorageUnavailable
from bot.storage import postgres, sqlite
from bot.storage.schema import MIGRATIONS, opened
from bot.storage.sqlite_file import back_up
from tests.storage.writes import commit
from tests.support.process import until

NOTES = [*MIGRATIONS, "CREATE TABLE notes (id INTEGER PRIMARY KEY, words TEXT)"]


async def add_note(number, transaction):
    await transaction.execute("INSERT INTO notes VALUES (?, ?)", number, "forget me " * 20)


async def add_notes(transaction):
    for number in range(300):
        await add_note(number, transaction)


def readable(folder):
    return any(b"forget me" in file.read_bytes() for file in folder.iterdir())


async def test_deleted_rows_cannot_be_read_from_the_files(sqlite_url, tmp_path):
    async with opened(sqlite_url, NOTES) as database:
        await commit(database, add_notes)
        await database.scrub()
        async with database.transaction() as transaction:
            await transaction.execute("DELETE FROM notes")
        assert readable(tmp_path)
        await database.scrub()
        assert not readable(tmp_path)


@pytest.mark.parametrize("restart", [False, True])
async def test_rows_deleted_while_another_program_reads_leave_the_files_later(
    sqlite_url, tmp_path, monkeypatch, restart
):
    monkeypatch.setattr(sqlite, "SCRUB_RETRY_SECONDS", 60 if restart else 0.01)
    # Another process, since this one would drop its locks each time that it read the files.
    reading = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN'); "
    reading += "db.execute('SELECT * FROM notes').fetchall(); print(); input(); "
    reading += "db.commit(); print(); input()"
    async with AsyncExitStack() as stack, asyncio.timeout(10):
        database = await stack.enter_async_context(opened(sqlite_url, NOTES))
        await commit(database, add_notes)
        outsider = await asyncio.create_subprocess_exec(
            sys.executable, "-uc", reading, sqlite_url, stdin=PIPE, stdout=PIPE
        )
        await outsider.stdout.readline()
        await commit(database, lambda transaction: transaction.execute("DELETE FROM notes"))
        await database.scrub()
        assert readable(tmp_path)
        if restart:
            await stack.aclose()
        outsider.stdin.write(b"\n")
        await outsider.stdout.readline()
        if restart:
            await stack.enter_async_context(opened(sqlite_url, NOTES))
        await until(lambda: not readable(tmp_path))
        await outsider.communicate(b"\n")


async def test_an_upgrade_clears_what_the_older_version_had_deleted(sqlite_url):
    async with opened(sqlite_url, NOTES) as database:
        await commit(database, add_notes)
    with closing(sqlite3.connect(sqlite_url)) as older:
        older.executescript("PRAGMA secure_delete = FAST; DELETE FROM notes")
    assert b"forget me" in Path(sqlite_url).read_bytes()
    async with opened(sqlite_url, [*NOTES, "DROP TABLE notes"]):
        assert b"forget me" not in Path(sqlite_url).read_bytes()


async def test_writes_queued_behind_a_lock_do_not_each_wait_for_it(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.1)
    async with opened(sqlite_url, NOTES) as database:
        run = []
        await database._writer.set_trace_callback(run.append)
        with closing(sqlite3.connect(sqlite_url)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            commits = (commit(database, partial(add_note, n)) for n in range(10))
            outcomes = await asyncio.gather(*commits, return_exceptions=True)
        assert all("is locked" in str(outcome) for outcome in outcomes)
        assert 1 <= run.count("BEGIN IMMEDIATE") <= 3
        assert database.failing
        await database.probe()
        assert not database.failing


async def test_a_look_up_sees_only_what_is_committed_and_no_lock_holds_it_up(sqlite_url):
    async def look_up(number):
        return await database.column("SELECT id FROM notes WHERE id = ?", number)

    async def add_and_look(transaction):
        await add_note(2, transaction)
        assert await look_up(2) == []

    async with opened(sqlite_url, NOTES) as database:
        await commit(database, partial(add_note, 1))
        with closing(sqlite3.connect(sqlite_url)) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            # Were the lock waited for on the event loop, the outsider could never let it go.
            waiting = asyncio.create_task(commit(database, add_and_look))
            await asyncio.sleep(0.05)
            assert (await look_up(1), waiting.done()) == ([1], False)
        await waiting
        assert await look_up(2) == [2]


async def test_a_failed_backup_names_the_file_at_fault(sqlite_url, tmp_path):
    path = Path(sqlite_url)
    async with opened(sqlite_url):
        pass
    with pytest.raises(StorageUnavailable, match=r"Can't write the copy .*copy\.db"):
        back_up(path, tmp_path / "nowhere" / "copy.db")
    path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\xff"))
    with pytest.raises(StorageUnavailable, match=r"solitaire\.db is corrupt"):
        back_up(path, tmp_path / "copy.db")
    assert not list(tmp_path.glob("copy*"))


async def test_a_migration_may_hold_semicolons_in_strings_and_comments(either_url):
    script = "-- One; two.\nINSERT INTO notes VALUES (1, 'a;b'); /* ; */\n-- The end; really."
    async with opened(either_url, [*NOTES, script]) as database:
        assert await database.column("SELECT words FROM notes") == ["a;b"]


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


async def test_writes_that_wait_together_share_a_commit_and_fail_alone(sqlite_url):
    async def add_and_fail(number, transaction):
        await add_note(number, transaction)
        raise LookupError

    async with opened(sqlite_url, NOTES) as database:
        run = []
        await database._writer.set_trace_callback(run.append)
        writes = [partial(add_note if n % 3 else add_and_fail, n) for n in range(9)]
        await asyncio.gather(*(commit(database, write) for write in writes), return_exceptions=True)
        assert await database.column("SELECT id FROM notes") == [1, 2, 4, 5, 7, 8]
        assert run.count("COMMIT") == 1


async def test_a_full_disk_fails_every_write_that_shared_the_lost_commit(sqlite_url):
    async with opened(sqlite_url, NOTES) as database:
        [(pages,)] = await database.fetch("PRAGMA page_count")
        await database._writer.execute_fetchall(f"PRAGMA max_page_count = {pages}")
        writes = [partial(add_note, 1000), add_notes, partial(add_note, 2000)]
        commits = (commit(database, write) for write in writes)
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
        saved = await database.column("SELECT id FROM notes")
        assert "full" in str(outcomes[1])
        assert saved == [
            n for n, failure in zip((1000, 0, 2000), outcomes, strict=True) if not failure
        ]
