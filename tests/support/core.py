"""Rules are tested here, against the real services on a real database and with no Discord."""

from contextlib import AsyncExitStack, nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from bot.contests.daily.rota import ROTA
from bot.model.terms import Preference
from bot.storage import deal_pool
from bot.storage.schema import opened
from bot.wiring import Services
from bot.workers.pool import run_in_process
from tests.support.databases import migrate
from tests.support.samples import winning_deal


class Named(NamedTuple):
    """It stands for a member, a server or a channel."""

    id: int
    name: str


def at_full_priority(job, _niceness):
    """At their usual low priority, searches with a time limit would starve on a busy machine."""
    return run_in_process(job, 0)


class Core(AsyncExitStack):
    """Its server has one channel and three members. Its clock starts on a Thursday, at 0:00 UTC."""

    follows_rota = False
    """Otherwise every day has Thursday's game, Klondike, whose easy deal tests know how to win."""

    def __init__(self, url):
        super().__init__()
        self.url = url

    async def __aenter__(self):
        self.enter_context(patch("bot.workers.pool.run_in_process", at_full_priority))
        # A deal that no test chose must not be a different one in each run.
        self.enter_context(patch("bot.services.dealer.SystemRandom", return_value=Random(0)))
        if not self.follows_rota:
            self.enter_context(patch("bot.contests.daily.rota.ROTA", ROTA[3:4] * len(ROTA)))
        await migrate(self.url)
        await self._open_server()
        self.ann, self.bob, self.cat = map(self.member, ("ann", "bob", "猫 @everyone"))
        await self.one_move_a_press(self.ann.id, self.bob.id, self.cat.id)
        return self

    async def _open_server(self):
        self._ids, self._now = count(1001), datetime(2026, 1, 1, tzinfo=UTC)
        self.guild, self.channel = (Named(next(self._ids), name) for name in ("Card Room", "cards"))
        self.database = await self.enter_async_context(opened(self.url))
        self._use(Services(self.database))
        self.push_async_callback(self.services.close)

    def _use(self, services):
        self.services = services
        services.dealer.searches_first = False  # It would cost each deal a second or two.

    def member(self, name):
        return Named(next(self._ids), name)

    def now(self):
        return self._now

    def advance_clock(self, seconds):
        self._now += timedelta(seconds=seconds)

    async def one_move_a_press(self, *user_ids):
        """Turn Autoplay off, so that a known line can be followed. A new `member` has it on."""
        for user_id in user_ids:
            await self.services.players.switch(user_id, on=Preference(0), off=Preference.AUTOPLAY)

    async def stock(self, rules, deal=None):
        """Make the next winnable deal a known one."""
        deal = deal or winning_deal(rules)
        async with self.database.transaction() as transaction:
            await deal_pool.add(transaction, rules, deal)
        return deal

    def redrawn_once(self, game):
        """With no chat, there is no message to redraw after a run of moves."""
        return nullcontext()
