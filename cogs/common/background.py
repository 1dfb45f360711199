"""What work that no click asked for shares: the time, and how it fails."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import discord

from bot.errors import Refusal, StorageUnavailable
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import CLOCK
from bot.gateway.outbox import NETWORK_FAILURES, Job, is_final, note_failure
from bot.model.clock import SECOND
from bot.monitoring.metrics import ERRORS
from cogs.common import channel
from cogs.common.screen import Screen

log = logging.getLogger(__name__)

JOBS_A_ROUND = 20
"""In one server. A member who deletes a year of results must not use up a channel's edits."""


def now() -> int:
    """By Discord's clock."""
    return round(CLOCK.now().timestamp() * SECOND)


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


async def edit_if_allowed(
    bot: SolitaireBot, guild_id: int, channel_id: int, message_id: int, screen: Screen
) -> None:
    allowed = channel.permissions_in(bot, guild_id, channel_id)
    if allowed and allowed.view_channel:
        with unless_refused():
            await channel.edit(bot, guild_id, channel_id, message_id, screen)


def submit_by_server(bot: SolitaireBot, name: str, jobs: Mapping[int, list[Job]]) -> None:
    """Run each server's jobs in order, unless its last round of them is still going."""
    for guild_id in filter(bot.serves, jobs):
        if not bot.outbox.is_busy(key := (name, guild_id)):
            bot.outbox.submit(key, partial(_in_turn, jobs[guild_id][:JOBS_A_ROUND]))


async def _in_turn(jobs: list[Job]) -> None:
    for job in jobs:
        with surviving():
            await job()
