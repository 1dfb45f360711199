"""The bot reaches PostgreSQL by its address, and outlasts dropped connections and freezes."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest

from bot.errors import HostError, StorageUnavailable
from bot.storage import postgres_feed
from bot.storage.address import check_address
from bot.storage.schema import opened
from tests.support.process import until


async def test_connections_ended_under_load_raise_only_storage_unavailable(postgres_url):
    name, refusals, playing = postgres_url.rpartition("=")[2], [], True

    async def play(database, player_id):
        while playing:
            try:
                await database.fetch("SELECT id FROM players WHERE id = ?", player_id)
                async with database.transaction() as transaction:
                    await transaction.execute("DELETE FROM players WHERE id = ?", player_id)
                    await asyncio.sleep(0.001)
                    transaction.announce("player", player_id)
            except StorageUnavailable as refusal:
                refusals.append(refusal)

    ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ?"
    async with (
        asyncio.timeout(30),
        opened(f"{postgres_url}&application_name={name}") as database,
        opened(postgres_url) as admin,
    ):
        async with asyncio.TaskGroup() as players:
            for player_id in range(12):
                players.create_task(play(database, player_id))
            while len(refusals) < 60:
                await asyncio.sleep(0.05)
                await admin.fetch(ending, name)
            playing = False
        await asyncio.sleep(0.05)
        await database.probe()


@asynccontextmanager
async def through_a_tap(url):
    """Put the server behind a proxy that passes nothing while its event is clear."""
    server, flowing, pumps = urlsplit(url), asyncio.Event(), []
    flowing.set()

    async def pump(reader, writer):
        try:
            while data := await reader.read(2**16):
                await flowing.wait()
                writer.write(data)
        finally:
            writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(server.hostname, server.port or 5432)
        pumps.extend(map(asyncio.create_task, (pump(reader, far_writer), pump(far_reader, writer))))

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as tap:
        address = f"127.0.0.1:{tap.sockets[0].getsockname()[1]}"
        yield url.replace(server.netloc.rpartition("@")[2], address), flowing
        for task in pumps:
            task.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)


async def test_a_frozen_server_gets_refusals_and_a_slow_query_does_not(postgres_url, monkeypatch):
    if not urlsplit(postgres_url).hostname:
        pytest.skip("the proxy needs a server on TCP")
    for name, seconds in (("SILENCE", 0.5), ("PING", 0.02), ("RETRY", 0.02)):
        monkeypatch.setattr(postgres_feed, f"{name}_SECONDS", seconds)
    async with (
        asyncio.timeout(20),  # A query's own limit is a minute.
        through_a_tap(postgres_url) as (url, flowing),
        opened(url) as database,
    ):
        await asyncio.gather(*(database.fetch("SELECT pg_sleep(0.6)") for _ in range(8)))
        flowing.clear()
        for _ in ("under way", "asked afterwards"):
            asked = database.fetch("SELECT 1"), database.probe()
            for outcome in await asyncio.gather(*asked, return_exceptions=True):
                assert isinstance(outcome, StorageUnavailable)
        heard = []
        database.feed.subscribe(heard.append)
        flowing.set()
        await until(lambda: heard)
        await database.probe()
        assert not database.failing


@pytest.mark.parametrize(
    "address",
    [
        "me:p%23%40%2F%3F!$&*:,=@db:5432/x?sslmode=require",
        "/x?host=/run/postgresql",
        "%2Frun%2Fpostgresql/x",
        "me@[::1]:5432,other:5433/x",
        "db:5432/x?user=me@example&password=a/b",
        "",
    ],
)
def test_each_form_of_address_that_the_driver_reads_is_taken(address):
    assert check_address(f"postgresql://{address}") is None


async def test_an_address_to_copy_to_is_checked_before_anything_is_dialled():
    with pytest.raises(HostError, match="Percent-encode the password") as refusal:
        await opened("postgresql://me:hush#1@127.0.0.1/x").__aenter__()
    assert "hush" not in str(refusal.value)
