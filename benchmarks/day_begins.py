"""Passes midnight for 2,000 servers, and measures the rate of requests and what a click feels."""

import argparse
import asyncio
import time
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aiohttp import web

from benchmarks.crowd import Crowd, Outcome, QuickDiscord
from benchmarks.rig import Regular, running_bot
from bot.contests.daily import store as dailies
from bot.contests.daily.model import DAILY, DAY_POST, Daily
from bot.contests.daily.rota import DailySetup
from bot.model.clock import DAY, HOUR, MINUTE, SECOND, WEEK_DAYS, monday_of, new_id
from bot.model.posts import Post
from bot.model.request import Request
from bot.model.terms import Peak, Status
from bot.services.lifecycle import fresh_game
from bot.storage import games, members, posts, servers
from bot.storage.database import Transaction
from bot.storage.schema import opened
from engine.games import KLONDIKE
from tests.support.loopback import GUILDS, as_json, blank_message
from tests.support.samples import winning_deal

FINISHERS, TABLES, CLICKS_A_SECOND, STEP_SECONDS = 5, 50, 20, 5
GLOBAL_LIMIT = 50
RULES = KLONDIKE[1]
DEAL = winning_deal(RULES)
DAY_THAT_ENDS = monday_of(int(time.time()) * SECOND // DAY) + WEEK_DAYS + 1
MIDNIGHT = (DAY_THAT_ENDS + 1) * DAY


class Midnight(QuickDiscord):
    """It takes a request to a channel at once, which is the worst case for the rate."""

    def __init__(self, guild_ids: list[int]) -> None:
        super().__init__()
        self.guilds += guild_ids
        self.times: list[float] = []
        self.posted: Counter[str] = Counter()
        self.edited: Counter[str] = Counter()
        self.set_clock(MIDNIGHT - HOUR)

    def set_clock(self, at: int) -> None:
        self.clock_lead = at / SECOND - time.time()

    def _routes(self):
        return [*super()._routes(), web.post("/api/channels/{channel}/messages", self._post)]

    async def _post(self, request):
        return await self._take_in_channel(request, self.posted)

    async def _edit_through_channel(self, request):
        return await self._take_in_channel(request, self.edited)

    async def _take_in_channel(self, request, tally: Counter[str]):
        self.times.append(time.monotonic())
        if (
            int(channel := request.match_info["channel"]) - 1 not in GUILDS
        ):  # Those have the tables.
            tally[channel] += 1
        await request.read()
        return as_json(blank_message(self.snowflake(), int(channel) - 1))

    @property
    def busiest_second(self) -> int:
        return max(bisect_right(self.times, at + 1) - n for n, at in enumerate(self.times))


async def add_server(transaction: Transaction, guild_id: int) -> None:
    """Give it a daily channel, the post of the day that is ending, and that day's results."""
    day, noon, channel_id = DAY_THAT_ENDS, MIDNIGHT - 12 * HOUR, guild_id + 1
    await servers.ensure(transaction, guild_id)
    await dailies.SETUPS.update(
        transaction, DailySetup(), DailySetup(channel_id=channel_id), id=guild_id
    )
    daily = Daily(new_id(noon), guild_id, day, RULES, DEAL)
    await dailies.insert_if_first(transaction, daily)
    for user_id in range(1, FINISHERS + 1):
        request = Request(0, user_id, guild_id, channel_id, noon, f"member {user_id}")
        game = fresh_game(request, RULES, DEAL, DAILY, daily.id)
        peak = Peak(RULES.size, 120, user_id * MINUTE, noon)
        won = replace(game, status=Status.WON, ended_at=noon, sealed_until=MIDNIGHT, peak=peak)
        await games.insert(transaction, won)
        await members.remember_name(transaction, request)
    post = Post(DAY_POST, new_id(noon), guild_id, channel_id, new_id(noon), day, due_at=MIDNIGHT)
    await posts.add(transaction, post)


def report(name: str, steps: list[Outcome]) -> Outcome:
    whole = Outcome(*([ms for step in steps for ms in step[part]] for part in (0, 1)))
    print(
        f"{name}: {len(whole.served):,} clicks, median {median(whole.served):.1f} ms, "
        f"p99 {whole.p99:.0f} ms, {len(whole.refused)} refused"
    )
    return whole


async def main(count: int, *, to_the_end: bool) -> None:
    guild_ids = [GUILDS[-1] + (number << 22) for number in range(1, count + 1)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "solitaire.db")
        async with opened(str(path)) as database, database.transaction() as transaction:
            for guild_id in guild_ids:
                await add_server(transaction, guild_id)
        async with running_bot(path, partial(Midnight, guild_ids)) as bot:
            discord = bot.discord
            crowd = Crowd(discord, [await Regular(bot, RULES).sit() for _ in range(TABLES)])

            def step():
                return crowd.offer(CLICKS_A_SECOND, CLICKS_A_SECOND * STEP_SECONDS)

            await step()  # To warm every cache.
            before, during = [await step() for _ in range(4)], []
            assert not discord.posted + discord.edited, "something was sent before midnight"
            discord.set_clock(MIDNIGHT)
            began = time.monotonic()
            while len(discord.posted) < count or (to_the_end and len(discord.edited) < count):
                during.append(await step())
            seconds = time.monotonic() - began
            async with opened(str(path)) as database:
                [(deals,)] = await database.fetch("SELECT COUNT(*) FROM dailies")

    print(
        f"{discord.posted.total():,} posts in {len(discord.posted):,} servers, "
        f"{discord.edited.total():,} edits of the day before's, and {deals - count} deals, "
        f"within {seconds:.0f} s"
    )
    print(f"The busiest second had {discord.busiest_second} requests, of {GLOBAL_LIMIT} allowed")
    quiet, busy = report("Before midnight", before), report("As the day began", during)
    print(
        f"Median {median(busy.served) / median(quiet.served):.2f}×, p99 {busy.p99 / quiet.p99:.2f}×"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    parser.add_argument(
        "--to-the-end", action="store_true", help="also wait for the old posts' last edits"
    )
    options = parser.parse_args()
    asyncio.run(main(options.servers, to_the_end=options.to_the_end))
