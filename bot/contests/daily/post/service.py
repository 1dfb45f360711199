"""Decides when a server is owed its one post of the day, and what that shows."""

from bot.contests.daily import store as dailies
from bot.contests.daily.league.service import League
from bot.contests.daily.model import daily_streak
from bot.contests.daily.post import store
from bot.contests.daily.post.model import DAY_POST, Today
from bot.contests.daily.service import board_of
from bot.contests.puzzle import store as puzzles
from bot.model.clock import WEEK_DAYS, monday_of, new_id
from bot.model.posts import Post
from bot.storage import members, posts, servers
from bot.storage.database import Database

PAUSE_AFTER_DAYS = 7
"""A channel whose players have been gone for longer gets no post."""
_BATCH = 50
"""One transaction takes only so many servers, lest a shared midnight hold up a click."""


class DayPosts:
    def __init__(self, database: Database, league: League) -> None:
        self._database, self._league = database, league

    async def begin_days(self, now: int) -> bool:
        """Owe a post to each daily channel whose day has begun, and say whether any had."""
        any_begun = False
        while due := await store.subscribers_due(self._database, now, _BATCH):
            any_begun = True
            async with self._database.transaction() as transaction:
                for guild_id, channel_id, played_day, timetable in due:
                    today = timetable.day_at(now)
                    await store.put_off(transaction, guild_id, today, timetable.end_of(today))
                    if played_day is None or today <= played_day + PAUSE_AFTER_DAYS:
                        post = Post(DAY_POST, new_id(now), guild_id, channel_id, about=today)
                        await posts.add(transaction, post)
        return any_begun

    async def open_day(self, guild_id: int, channel_id: int, now: int) -> Post | None:
        """Owe today's post to this channel, and return it. Return None if the day has one."""
        today = (await servers.timetable_of(self._database, guild_id)).day_at(now)
        if await posts.about(self._database, DAY_POST, guild_id, today):
            return None
        async with self._database.transaction() as transaction:
            await servers.ensure(transaction, guild_id)
            post = Post(DAY_POST, new_id(now), guild_id, channel_id, about=today)
            await posts.add(transaction, post)
            return await posts.about(transaction, DAY_POST, guild_id, today)

    async def outdate(self, guild_id: int) -> None:
        async with self._database.transaction() as transaction:
            await store.outdate_latest(transaction, guild_id)

    async def today(self, guild_id: int, day: int, now: int) -> Today:
        database, monday = self._database, monday_of(day)
        board = await board_of(database, guild_id, day, now)
        finished = [r for r in board.placings.results if not r.is_open]
        earlier = await posts.latest(database, DAY_POST, guild_id, day - 1)
        last_post = earlier.about if earlier else 0
        since = max(last_post, day - WEEK_DAYS)
        unshown = await dailies.last_placed(database, guild_id, since, day)
        puzzle_id = await dailies.puzzle_of(database, guild_id, day)
        solvers, _misses = await puzzles.results_in(database, guild_id, puzzle_id)
        excused = await dailies.excused_days(
            database, await servers.timetable_of(database, guild_id)
        )
        last_week = await self._league.table(guild_id, monday - 1) if last_post < monday else None
        return Today(
            board=board._replace(placings=board.placings._replace(results=finished)),
            tomorrow=(await dailies.setup_of(database, guild_id)).order_for(day + 1).rules,
            podium=await board_of(database, guild_id, unshown, now) if unshown else None,
            league=await self._league.table(guild_id, day),
            last_week=last_week,
            streak=daily_streak(await dailies.days_won(database, guild_id), day, excused).current,
            solvers=solvers,
            names=await members.names_of(database, guild_id, solvers),
        )
