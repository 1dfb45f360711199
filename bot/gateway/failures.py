"""A request to Discord can fail. Background work goes on, and a host is told why a login did."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import aiohttp
import discord

from bot.errors import HostError, Refusal, StorageUnavailable
from bot.monitoring.metrics import ERRORS

log = logging.getLogger(__name__)
Job: TypeAlias = Callable[[], Awaitable[object]]

NETWORK_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""TimeoutError is an OSError."""
_TOKEN_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
_CLOSE_CODES = {
    4004: _TOKEN_REJECTED,
    4010: "Discord refused these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards. Raise SHARD_COUNT, or unset it.",
}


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


def cause_of(error: BaseException) -> str:
    return str(error).partition("\n")[0][:200] or type(error).__name__


@contextmanager
def explained_to_the_host() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise HostError(_CLOSE_CODES.get(error.code, unknown)) from None
    except (*NETWORK_FAILURES, discord.GatewayNotFound) as error:
        problem, check = "Can't reach Discord", "the network and DISCORD_API_URL"
        if isinstance(error, discord.HTTPException) and error.code:  # Only Discord gives a code.
            problem = "Discord refused a request"
            check = "the application's settings in the developer portal"
        raise HostError(f"{problem} ({cause_of(error)}). Check {check}.") from None
