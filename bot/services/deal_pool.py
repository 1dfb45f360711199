"""The supply of winnable deals."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import NoReturn

from bot.errors import Refusal, StorageUnavailable
from bot.metrics import ERRORS
from bot.storage import deal_pool
from bot.storage.database import Database
from bot.workers.jobs import find_deal
from bot.workers.pool import Workers
from engine.deals import Deal
from engine.games import VARIANTS
from engine.message import _
from engine.rules import Rules

log = logging.getLogger(__name__)

POOL_SIZE = 8
SEARCH_SECONDS = 20
REST_SECONDS = 3


class DealPool:
    def __init__(self, database: Database, searches: Workers) -> None:
        self._database = database
        self._searches = searches
        self._refills = Workers(slots=1, queue=0)
        self._restocker: asyncio.Task[NoReturn] | None = None

    @property
    def has_stalled(self) -> bool:
        return self._restocker is not None and self._restocker.done()

    async def close(self) -> None:
        await self._refills.close()

    async def demand(self, rules: Rules) -> Deal:
        """For a contest, which must be winnable even if that means a wait."""
        async with self._database.transaction() as transaction:
            deal = await deal_pool.take(transaction, rules)
        search = partial(find_deal, rules, SEARCH_SECONDS)
        if deal := deal or await self._searches.run(search, SEARCH_SECONDS):
            return deal
        raise Refusal(_("No winnable deal turned up in time. Try again in a moment."))

    async def restock(self, rules: Rules) -> None:
        search = partial(find_deal, rules, SEARCH_SECONDS)
        if deal := await self._refills.run(search, SEARCH_SECONDS):
            async with self._database.transaction() as transaction:
                await deal_pool.add(transaction, rules, deal)

    @asynccontextmanager
    async def restocking(self) -> AsyncIterator[None]:
        """Keep the pool full for as long as the block runs."""
        self._restocker = task = asyncio.create_task(self._keep_stocked())
        try:
            yield
        finally:
            self._restocker = None
            task.cancel()
            await asyncio.wait([task])

    async def _keep_stocked(self) -> NoReturn:
        """Go round the variants, adding a deal to each that is short."""
        while True:
            try:
                depths = await deal_pool.depths(self._database)
                short = sorted((n for n in depths if depths[n] < POOL_SIZE), key=depths.__getitem__)
                for key in short:
                    await self.restock(VARIANTS[key])
            except (Refusal, StorageUnavailable) as error:
                log.warning("Could not restock winnable deals: %s", error)
                short = []
            except Exception:
                ERRORS.labels("bug").inc()
                log.exception("Restocking failed, and will be tried again.")
                short = []
            if not short:
                await asyncio.sleep(REST_SECONDS)
