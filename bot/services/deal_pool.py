"""The pool supplies winnable deals. Its low-priority worker does the contests' idle work too."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from random import shuffle
from typing import NoReturn

from bot.errors import Refusal, StorageUnavailable
from bot.model.orders import Order
from bot.monitoring.metrics import ERRORS
from bot.services.contest import Contests
from bot.storage import deal_pool, pars
from bot.storage.database import Database
from bot.workers.jobs import find_deal, measure_deal, prove_deal
from bot.workers.pool import Priority, Workers
from engine.deals import Deal
from engine.games import VARIANTS
from engine.grade import Grade
from engine.message import _
from engine.play import plays_are_moves
from engine.variant import Variant

log = logging.getLogger(__name__)

POOL_SIZE = 8
POOL_SIZE_A_LEVEL = 2
SEARCH_SECONDS = 20
RUSH_SECONDS = 1.5
"""A player waits this long at most for a ranked deal. Most searches end far sooner."""
REST_SECONDS = 3
MOST_UNMEASURED = 200


class DealPool:
    def __init__(self, database: Database, searches: Workers, contests: Contests) -> None:
        self._database, self._searches, self._contests = database, searches, contests
        self._refills = Workers(slots=1, queue=0, priority=Priority.IDLE)
        self._rushes = Workers(slots=2, queue=14, priority=Priority.QUICK)
        self._reserved: Mapping[Order, int] = {}
        self._unmeasured: deque[tuple[Variant, Deal]] = deque(maxlen=MOST_UNMEASURED)
        self._restocker: asyncio.Task[NoReturn] | None = None

    @property
    def has_stalled(self) -> bool:
        return self._restocker is not None and self._restocker.done()

    async def close(self) -> None:
        await self._refills.close()
        await self._rushes.close()

    async def demand(self, order: Order, *, in_plays: bool = False) -> Deal:
        """Return a proven deal, even if that means a wait. Any par that it lacks is found later."""
        rules = order.rules
        async with self._database.transaction() as transaction:
            deal = await deal_pool.take(transaction, rules, order.shelf)
            if order.is_picky:
                deal = deal or await deal_pool.take(transaction, rules)
        if deal:
            if in_plays and not plays_are_moves(rules):
                self._unmeasured.append((rules, replace(deal, par=len(deal.solution))))
            return deal
        search = partial(prove_deal, order, SEARCH_SECONDS)
        may_take_long = order.level and not order.is_picky
        workers = self._searches if may_take_long else self._rushes
        if deal := await workers.run(search, SEARCH_SECONDS):
            self._unmeasured.append((rules, deal))
            return deal
        raise Refusal(_("No winnable deal turned up in time. Try again in a moment."))

    async def take(self, rules: Variant, *, or_search: bool) -> Deal | None:
        """Return None if there is none ready, and a short search finds none either."""
        async with self._database.transaction() as transaction:
            deal = await deal_pool.take(transaction, rules)
        if deal is None and or_search:
            with suppress(Refusal):
                search = partial(prove_deal, Order(rules), RUSH_SECONDS)
                deal = await self._rushes.run(search, RUSH_SECONDS)
        return deal

    def reserve(self, depths: Mapping[Order, int]) -> None:
        """Stock this many deals of each order from now on, ahead of all other stock."""
        self._reserved = depths

    async def restock(self, order: Order) -> None:
        search = partial(find_deal, order, SEARCH_SECONDS)
        if deal := await self._refills.run(search, SEARCH_SECONDS):
            async with self._database.transaction() as transaction:
                await deal_pool.add(transaction, order.rules, deal, order.shelf)

    async def measure_next(self) -> bool:
        """Find the pars and grade of a deal that is in play. Return False if none lacks them."""
        if not self._unmeasured:
            return False
        rules, deal = self._unmeasured.popleft()
        job = partial(measure_deal, rules, deal, SEARCH_SECONDS)
        deal, best_in_plays = await self._searches.run(job, SEARCH_SECONDS)
        async with self._database.transaction() as transaction:
            await pars.add(transaction, rules, deal)
            await pars.lower_plays(transaction, rules, deal, best_in_plays)
        return True

    @asynccontextmanager
    async def restocking(self) -> AsyncIterator[None]:
        self._restocker = task = asyncio.create_task(self._keep_stocked())
        try:
            yield
        finally:
            self._restocker = None
            task.cancel()
            await asyncio.wait([task])

    async def restock_once(self) -> bool:
        """Find a deal for each variant that is short and for one level, and let contests stock up.

        Return False if nothing was short.
        """
        was_pressing = await self._do_what_presses()
        short = await self._short_of({Order(rules): POOL_SIZE for rules in VARIANTS.values()})
        for order in short:
            await self.restock(order)
            await self._do_what_presses()
        worked = [await contest.restock(self._refills) for contest in self._contests]
        graded = [Order(rules, level) for rules in VARIANTS.values() for level in Grade]
        shuffle(graded)  # One that is slow to find must not hold up the others.
        lacked_a_level = await self._restock_emptiest(dict.fromkeys(graded, POOL_SIZE_A_LEVEL))
        return bool(was_pressing or short or any(worked) or lacked_a_level)

    async def _do_what_presses(self) -> bool:
        """Measure one deal, and find one for the emptiest reserved shelf, if there is need."""
        return await self.measure_next() | await self._restock_emptiest(self._reserved)

    async def _restock_emptiest(self, wanted: Mapping[Order, int]) -> bool:
        if short := await self._short_of(wanted):
            await self.restock(short[0])
        return bool(short)

    async def _short_of(self, wanted: Mapping[Order, int]) -> list[Order]:
        """The emptiest comes first."""
        shelves = {order.shelf for order in wanted}
        depths = {shelf: await deal_pool.depths(self._database, shelf) for shelf in shelves}
        stock = {order: depths[order.shelf][order.rules.key] for order in wanted}
        short = (order for order in wanted if stock[order] < wanted[order])
        return sorted(short, key=stock.__getitem__)

    async def _keep_stocked(self) -> NoReturn:
        while True:
            try:
                if await self.restock_once():
                    continue
            except (Refusal, StorageUnavailable) as error:
                log.warning("Could not restock winnable deals: %s", error)
            except Exception:
                ERRORS.labels("bug").inc()
                log.exception("Restocking failed, and will be tried again.")
            await asyncio.sleep(REST_SECONDS)
