"""Spreads out the requests that come due together, as when a day begins for many servers."""

import asyncio
from collections.abc import Hashable, Iterable
from functools import partial
from typing import NamedTuple

from bot.gateway.client import SolitaireBot
from bot.gateway.outbox import Job
from bot.model.clock import SECOND
from bot.services.limits import Allowance
from cogs.common.background import surviving

REQUESTS_A_SECOND = 25
"""Half of Discord's limit for the whole bot, which leaves the rest for tables and races."""
_BURST = 10


class Errand(NamedTuple):
    key: Hashable
    guild_id: int
    requests: int
    """The most that it makes."""
    job: Job


class Pacer:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        shards = bot.settings.shard_ids
        share = len(shards) / (bot.settings.shard_count or 1) if shards else 1
        burst = max(1, round(_BURST * share))
        self._requests = Allowance(burst, round(burst * SECOND / (REQUESTS_A_SECOND * share)), "")

    async def run(self, errands: Iterable[Errand], seconds: float) -> None:
        """Start, in order, as many of this process's errands as the time allows."""
        outbox, clock = self._bot.outbox, asyncio.get_running_loop().time
        deadline = clock() + seconds
        for key, guild_id, requests, job in errands:
            if clock() >= deadline:
                return
            if outbox.is_busy(key) or not self._bot.serves(guild_id):
                continue
            for _ in range(requests):
                while wait := self._requests.wait(None, round(clock() * SECOND)):  # noqa: ASYNC110
                    await asyncio.sleep(wait / SECOND)
            # Jobs that were left to queue in the outbox would all leave together after a stall.
            started = asyncio.Event()
            outbox.submit(key, partial(_start, job, started))
            await started.wait()


async def _start(job: Job, started: asyncio.Event) -> None:
    started.set()
    with surviving():
        await job()
