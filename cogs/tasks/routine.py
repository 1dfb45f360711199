"""The base of cogs that work to the clock."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import tasks
from discord.utils import utcnow

from bot.errors import Refusal, StorageUnavailable
from bot.gateway.client import SolitaireBot
from bot.gateway.outbox import NETWORK_FAILURES, is_final, note_failure
from bot.model.clock import SECOND
from bot.monitoring.metrics import ERRORS
from cogs.tasks.background_cog import BackgroundCog

log = logging.getLogger(__name__)


def now() -> int:
    return round(utcnow().timestamp() * SECOND)


@contextmanager
def surviving() -> Iterator[None]:
    """A failure is logged, and the work is left for the next round."""
    try:
        yield
    except NETWORK_FAILURES as error:
        note_failure(error)
    except (Refusal, StorageUnavailable) as error:
        log.warning("Put off until the next round: %s", error)
    except Exception:
        ERRORS.labels("bug").inc()
        log.exception("A routine failed.")


@contextmanager
def unless_refused() -> Iterator[None]:
    """What Discord refuses for good is logged and let go. Other failures are worth a retry."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        note_failure(error)


class Routine(BackgroundCog):
    def __init__(self, bot: SolitaireBot, seconds: float) -> None:
        self.bot = bot
        self._loop = tasks.loop(seconds=seconds)(self._round)
        self._loop.before_loop(self._until_ready)

    async def work(self) -> None:
        raise NotImplementedError

    async def cog_load(self) -> None:
        self._loop.start()
        self.bot.stall_checks[self.qualified_name] = lambda: not self._loop.is_running()

    async def cog_unload(self) -> None:
        self._loop.cancel()

    async def _until_ready(self) -> None:
        await self.bot.wait_until_ready()

    async def _round(self) -> None:
        with surviving():
            await self.work()
