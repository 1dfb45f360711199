"""A database opens, migrates and is copied, and two processes never both do one thing."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.errors import HostError, Stale, StorageUnavailable
from bot.model.clock import DAY
from bot.model.posts import Post
from bot.model.request import Request
from bot.model.scene import Scene
from bot.model.terms import Aids
from bot.storage import deal_pool, games, posts, transfer
from bot.storage.schema import MIGRATIONS, opened
from bot.wiring import Services
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.storage.writes import commit
from tests.support.samples import winning_deal

RULES = KLONDIKE[3]
REQUEST = Request(id=1 << 60, user_id=2, guild_id=3, channel_id=4, at=20_000 * DAY)
NEXT = [*MIGRATIONS, "ALTER TABLE players ADD COLUMN nickname TEXT"]


async def a_game(database):
    services = Services(database)
    game = await services.dealer.from_code(REQUEST, RULES, "banana", private=False)
    return await services.play.move(game, REQUEST, DRAW)


async def test_a_game_comes_back_as_it_was_saved_even_after_a_migration(either_url):
    async with opened(either_url) as database:
        game = await a_game(database)
    async with opened(either_url, NEXT) as database:
        assert await games.load(database, game.id) == game
        assert set(await database.column(database.catalogue.tables)) == {
            *await transfer.primary_keys(database),
            "migrations",
        }
    with pytest.raises(HostError, match="from a newer solitaire-bot"):
        await opened(either_url).__aenter__()


async def test_a_new_revision_replaces_a_scene_that_another_process_saved_meanwhile(either_url):
    async with opened(either_url) as database:
        game = await a_game(database)
        hinted = replace(game, scene=Scene(advice=DRAW), aids=Aids(hints=1))
        moved = replace(game, revision=game.revision + 1)
        for after in (hinted, moved):
            async with database.transaction() as transaction:
                await games.save(transaction, game, after)
        assert await games.load(database, game.id) == replace(moved, aids=hinted.aids)


async def test_an_upgrade_offers_the_days_post_only_where_nothing_was_set_up(either_url):
    async with opened(either_url, MIGRATIONS[:9]) as database:
        sql = "INSERT INTO servers (id, daily_variant) VALUES (1, NULL), (2, 'klondike-1')"
        await database.execute(sql)
    async with opened(either_url) as database:
        assert await database.column("SELECT id FROM servers WHERE offered = 0") == [1]


async def test_a_failed_migration_changes_nothing(either_url):
    async with opened(either_url):
        pass
    with pytest.raises(Exception, match="nowhere"):
        await opened(
            either_url, [*MIGRATIONS, "DROP TABLE players; DROP TABLE nowhere"]
        ).__aenter__()
    async with opened(either_url) as database:
        assert "players" in await database.column(database.catalogue.tables)


async def test_the_copy_made_before_a_migration_can_be_restored(sqlite_url):
    async with opened(sqlite_url) as database:
        game = await a_game(database)
    async with opened(sqlite_url, NEXT):
        pass
    async with opened(f"{sqlite_url}.v{len(MIGRATIONS)}.bak") as restored:
        assert await games.load(restored, game.id) == game


def scribble(path):
    with path.open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)


def run_sql(sql):
    def run(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(sql)

    return run


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (scribble, "is corrupt.*Restore a backup"),
        (lambda path: path.write_text("shopping list\n" * 99), "not a SQLite database"),
        (run_sql("INSERT INTO migrations VALUES (99)"), "Upgrade the bot"),
        (run_sql("DROP TABLE migrations"), "another program's tables"),
    ],
)
async def test_a_database_that_cannot_be_trusted_is_refused_untouched(sqlite_url, spoil, advice):
    async with opened(sqlite_url) as database:
        await a_game(database)
    path = Path(sqlite_url)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(HostError, match=advice):
        await opened(sqlite_url).__aenter__()
    assert path.read_bytes() == before


async def test_a_full_disk_rolls_back_whole(sqlite_url):
    async with opened(sqlite_url) as database:
        game, play = await a_game(database), Services(database).play
        async with database.transaction() as transaction:
            await transaction.fetch("PRAGMA max_page_count = 1")
        with pytest.raises(StorageUnavailable, match="filled its disk"):  # noqa: PT012
            for _ in range(1000):
                game = await play.move(game, REQUEST, DRAW)
        assert await games.load(database, game.id) == game


async def test_a_write_that_fails_spoils_none_that_came_with_it(either_url):
    async def write(player_id, transaction):
        await transaction.execute("INSERT INTO players (id, settings) VALUES (?, 1)", player_id)
        if player_id == 2:
            raise Stale
        await transaction.execute(
            "UPDATE players SET settings = settings + 1 WHERE id = ?", player_id
        )

    async with opened(either_url) as database:
        commits = (commit(database, partial(write, player_id)) for player_id in (1, 2, 3))
        first, second, third = await asyncio.gather(*commits, return_exceptions=True)
        assert (first, type(second), third) == (None, Stale, None)
        rows = await database.fetch("SELECT id, settings FROM players ORDER BY id")
        assert list(map(tuple, rows)) == [(1, 2), (3, 2)]


async def test_two_connections_cannot_both_apply_a_click_take_a_deal_or_post_a_podium(either_url):
    async def take(database):
        async with database.transaction() as transaction:
            return await deal_pool.take(transaction, RULES)

    async def claim(database):
        return await posts.PostLedger(database).claim(post, now=5)

    async with opened(either_url) as one, opened(either_url) as two:
        game, both = await a_game(one), (one, two)
        deals = [winning_deal(RULES, number) for number in range(3)]
        async with one.transaction() as transaction:
            await posts.add(transaction, post := Post("day", 1, 3, 4))
            for deal in deals:
                await deal_pool.add(transaction, RULES, deal)
        moves = (Services(database).play.move(game, REQUEST, DRAW) for database in both)
        outcomes = await asyncio.gather(*moves, return_exceptions=True)
        assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 1
        taken = await asyncio.gather(*map(take, both * 3))
        assert sorted(deal.code for deal in taken if deal) == [deal.code for deal in deals]
        assert set(await asyncio.gather(*map(claim, both))) == {True, False}


async def test_a_copy_is_whole_and_goes_only_into_an_empty_database(tmp_path, either_url):
    async with opened(str(tmp_path / "old.db")) as source, opened(either_url) as target:
        game = await a_game(source)
        async with source.transaction() as transaction:
            await transaction.execute_many(
                "INSERT INTO players (id, settings) VALUES (?, ?)",
                [(n, game.preferences.value) for n in range(4500)],
            )
        batches = []
        await transfer.copy_all(source, target, batches.append)
        assert sum(batches) == await transfer.count_rows(target) == 4503
        assert await games.load(target, game.id) == game
        with pytest.raises(HostError, match="already holds data"):
            await transfer.copy_all(source, target, batches.append)


async def test_batches_that_share_a_transaction_do_not_disturb_each_other(sqlite_url):
    """The fault was a race between threads, which showed in about one batch of 2,500."""
    sql = "INSERT INTO migrations VALUES (?) ON CONFLICT DO NOTHING"
    async with opened(sqlite_url) as database, database.transaction() as transaction:
        for _ in range(1000):
            batches = (transaction.execute_many(sql, [(1,)] * 20) for _ in range(50))
            assert await asyncio.gather(*batches, return_exceptions=True) == [None] * 50
