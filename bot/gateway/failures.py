"""Says how a request to Discord can fail, and what background work does about a failure."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import aiohttp
import discord

from bot.errors import Refusal, StorageUnavailable
from bot.monitoring.metrics import ERRORS

log = logging.getLogger(__name__)
Job: TypeAlias = Callable[[], Awaitable[None]]

NETWORK_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""TimeoutError is an OSError."""


async def run_logged(job: Job) -> bool:
    """Run a job and log any failure. Return False if another try might go better."""
    try:
        await job()
    except NETWORK_FAILURES as error:
        note_failure(error)
        return is_final(error)
    except (Refusal, StorageUnavailable) as error:
        log.warning("Background work was put off: %s", error)
        return isinstance(error, Refusal)
    except Exception:
        ERRORS.labels("bug").inc()
        log.exception("Background work failed.")
    return True


@contextmanager
def unless_refused() -> Iterator[None]:
    """What Discord refuses for good is logged and let go. Other failures are worth a retry."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        note_failure(error)


def is_final(error: BaseException) -> bool:
    """Trying again would not help, and Discord counts the tries toward a ban."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def note_failure(error: BaseException) -> None:
    ERRORS.labels("discord").inc()
    log.warning("Discord did not take a request: %s", str(error) or type(error).__name__)
