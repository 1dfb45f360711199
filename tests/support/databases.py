"""Tests start from these databases. Each SQLite one is built once in a run, and then copied."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from bot.contests.daily.rota import ROTA
from bot.services.deal_pool import POOL_SIZE, POOL_SIZE_A_LEVEL
from bot.storage import deal_pool
from bot.storage.schema import is_postgres, opened
from bot.storage.sqlite import Sqlite, _Transaction
from engine.deals import random_deal
from engine.games import VARIANTS
from engine.grade import Grade
from tests.support.samples import winning_deal

DEALS_TO_SPARE = 8
_built = {}


async def migrate(url):
    """Spare a new file the migrations, which take longer than most tests."""
    if _is_new_file(url):
        await _build(url, _leave_empty)


async def stock_pool(url):
    """Each game's first deal is a known one. Stand-ins fill the rest, so that no search runs."""
    if _is_new_file(url):
        await _build(url, _stock)
    else:
        async with opened(url) as database:
            await _stock(database)


def _is_new_file(url):
    return not is_postgres(url) and not Path(url).exists()


async def _build(path, fill):
    if fill in _built:
        Path(path).write_bytes(_built[fill])
        return
    async with opened(path) as database:
        await fill(database)
    _built[fill] = Path(path).read_bytes()


async def _leave_empty(_database):
    pass


async def _stock(database):
    random = Random(0)
    async with database.transaction() as transaction:
        if min((await deal_pool.depths(transaction)).values()) > POOL_SIZE:
            return  # For another process on the same database.
        for rules in VARIANTS.values():
            await deal_pool.add(transaction, rules, winning_deal(rules))
            for _ in range(POOL_SIZE + DEALS_TO_SPARE):
                await deal_pool.add(transaction, rules, random_deal(rules, random))
            for level in [*Grade] * POOL_SIZE_A_LEVEL:
                await deal_pool.add(transaction, rules, random_deal(rules, random), level)
        for order in ROTA * POOL_SIZE:
            await deal_pool.add(
                transaction, order.rules, random_deal(order.rules, random), order.shelf
            )


@contextmanager
def statements_run():
    """List the SQL that SQLite is given, but for transactions' own statements."""
    statements = []

    def noting(method):
        def run(self, sql, *values):
            statements.append(sql)
            return method(self, sql, *values)

        return run

    with ExitStack() as stack:
        for owner, name in ((Sqlite, "fetch"), *((_Transaction, n) for n in ("fetch", "execute"))):
            stack.enter_context(patch.object(owner, name, noting(getattr(owner, name))))
        yield statements
