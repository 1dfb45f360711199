"""Background work keeps its pace and order. Blocks stand in for requests here."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from unittest.mock import patch

import discord

from bot.gateway import limiter
from bot.gateway.limiter import MAX_AT_ONCE, Limiter, Urgency
from bot.gateway.routine import Routine


async def request(limit, sent, guild_id, urgency, until=None):
    async with limit.turn(guild_id, urgency):
        if until:
            await until.wait()
        sent.append((guild_id, urgency))


async def test_requests_that_wait_out_a_rate_limit_make_way_and_are_not_cancelled(monkeypatch):
    monkeypatch.setattr(limiter, "SLOT_SECONDS", 0.01)
    limit, over, sent = Limiter(), asyncio.Event(), []
    stuck = asyncio.gather(
        *(request(limit, sent, n, Urgency.DUE, over) for n in range(MAX_AT_ONCE))
    )
    await asyncio.create_task(request(limit, sent, 99, Urgency.TIDYING))
    over.set()
    await stuck
    assert [guild_id for guild_id, _ in sent] == [99, *range(MAX_AT_ONCE)]


async def test_servers_take_turns_and_what_a_member_awaits_goes_first(monkeypatch):
    monkeypatch.setattr(limiter, "BURST", 1)
    monkeypatch.setattr(limiter, "REQUESTS_A_SECOND", 50)
    limit, sent = Limiter(), []
    backlog = [(1, Urgency.TIDYING)] * 3 + [(2, Urgency.TIDYING)] * 2
    await asyncio.gather(
        *(
            request(limit, sent, *each)
            for each in (*backlog, (3, Urgency.DUE), (4, Urgency.AWAITED))
        )
    )
    assert [guild_id for guild_id, _ in sent] == [1, 4, 3, 1, 2, 1, 2]


async def test_a_routine_keeps_its_pace_when_the_hosts_clock_steps():
    client, rounds = discord.Client(intents=discord.Intents.none()), asyncio.Queue()
    clock = asyncio.get_running_loop().time
    client.wait_until_ready = partial(asyncio.sleep, 0)
    async with client:
        routine = Routine(client, 0.02, lambda: rounds.put(clock()))
        times = [await rounds.get()]
        for hours in (1, -1):
            stepped = datetime.now(UTC) + timedelta(hours=hours)
            with (
                patch("discord.utils.utcnow", return_value=stepped),
                patch("time.time", stepped.timestamp),
            ):
                times += [await rounds.get() for _ in range(2)]
        routine.task.cancel()
    assert all(later - earlier >= 0.015 for earlier, later in pairwise(times))
