"""What a transaction announces is delivered once it commits, in every process, and only then."""

import asyncio
from functools import partial

import pytest

from bot.errors import CommitUncertain, Stale
from bot.model.posts import RESYNC, Change
from bot.storage import postgres_feed
from bot.storage.schema import opened
from tests.storage.writes import commit
from tests.support.postgres import scratch_postgres
from tests.support.process import until


def heard_on(database):
    heard = asyncio.Queue()
    database.feed.subscribe(heard.put_nowait)
    return heard


async def save(player_id, transaction, topic="player"):
    transaction.announce(topic, player_id)
    await transaction.execute("INSERT INTO players (id, settings) VALUES (?, 1)", player_id)


async def test_a_change_is_delivered_once_after_its_commit_and_never_after_a_rollback(either_url):
    async def write(player_id, transaction):
        await save(player_id, transaction)
        assert Change("player", player_id, True) not in heard
        if player_id == 2:
            raise Stale

    heard = []
    async with opened(either_url) as database:
        database.feed.subscribe(heard.append)
        commits = (commit(database, partial(write, player_id)) for player_id in (1, 2, 3))
        await asyncio.gather(*commits, return_exceptions=True)
        assert sorted(heard) == [Change("player", 1, True), Change("player", 3, True)]


async def test_a_subscriber_that_raises_spoils_nothing_and_one_can_leave(sqlite_url, caplog):
    heard = []
    async with opened(sqlite_url) as database:
        database.feed.subscribe(lambda _: 1 / 0)
        unsubscribe = database.feed.subscribe(heard.append)
        await commit(database, partial(save, 1))
        unsubscribe()
        await commit(database, partial(save, 2))
    assert heard == [Change("player", 1, True)]
    assert "ZeroDivisionError" in caplog.text


async def test_a_commit_that_is_cancelled_too_late_is_still_announced(sqlite_url):
    async def cancelled_while_committing(database):
        async with database.transaction() as transaction:
            await save(1, transaction)
            asyncio.current_task().cancel()

    async with opened(sqlite_url) as database:
        heard = heard_on(database)
        await asyncio.wait([asyncio.create_task(cancelled_while_committing(database))])
        await until(heard.qsize)  # The commit goes on after the task that asked for it has ended.
        assert len(await database.fetch("SELECT id FROM players")) == heard.qsize() == 1


async def test_other_processes_hear_of_it_but_no_other_bot_and_there_is_no_echo(postgres_url):
    topic = "it's ? \\ é"
    async with (
        asyncio.timeout(10),
        opened(postgres_url) as one,
        opened(postgres_url) as two,
        scratch_postgres() as elsewhere,
        opened(elsewhere) as stranger,
    ):
        here, there = heard_on(one), heard_on(two)
        await commit(stranger, partial(save, 9))
        await commit(one, partial(save, 1, topic=topic))
        assert await there.get() == Change(topic, 1, False)
        await commit(two, partial(save, 2))
        assert await here.get() == Change(topic, 1, True)
        assert await here.get() == Change("player", 2, False)


@pytest.fixture
def _brisk_relays(monkeypatch):
    for name in ("RETRY_SECONDS", "PING_SECONDS"):
        monkeypatch.setattr(postgres_feed, name, 0.02)


@pytest.mark.usefixtures("_brisk_relays")
async def test_after_an_outage_the_feed_asks_for_a_resync_and_goes_on(postgres_url):
    async with asyncio.timeout(10), opened(postgres_url) as one, opened(postgres_url) as two:
        here, there = heard_on(one), heard_on(two)
        await two.fetch("SELECT pg_terminate_backend(?, 5000)", one._relay._pid)
        await commit(one, partial(save, 1))
        assert {await here.get(), await here.get()} == {RESYNC, Change("player", 1, True)}
        while await there.get() != Change("player", 1, False):
            pass
        await commit(two, partial(save, 2))
        assert await here.get() == Change("player", 2, False)


@pytest.mark.usefixtures("_brisk_relays")
async def test_a_process_that_dies_before_it_notifies_makes_the_others_resync(postgres_url):
    async with asyncio.timeout(10), opened(postgres_url) as survivor:
        heard = heard_on(survivor)
        async with opened(postgres_url) as doomed:
            await commit(doomed, partial(save, 1))
            assert await heard.get() == Change("player", 1, False)
        assert await heard.get() == RESYNC


async def test_a_connection_that_drops_during_the_commit_leaves_it_uncertain(postgres_url):
    async with opened(postgres_url) as database:
        async with database.transaction() as transaction:
            await transaction.execute(
                """CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NULL;
                END $$;
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON players
                INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION die()"""
            )
        heard = heard_on(database)
        with pytest.raises(CommitUncertain):
            await commit(database, partial(save, 1))
        assert database.failing
        assert heard.empty()
        await database.probe()
        assert not database.failing
