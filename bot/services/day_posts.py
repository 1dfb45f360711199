"""A server's one post of the day: when it is owed, and what it shows."""

from bot.model.contests import Today
from bot.model.counting import daily_streak
from bot.model.league import WEEK_DAYS, monday_of
from bot.model.posts import Post
from bot.model.terms import Status
from bot.services.daily import board_of
from bot.services.league import League
from bot.storage import dailies, day_posts, names, posts, puzzles, servers
from bot.storage.database import Database
from bot.storage.day_posts import NewPost

PAUSE_AFTER_DAYS = 7
_BATCH = 50
"""Servers in one transaction, so that a midnight which many share holds up nobody's click."""


class DayPosts:
    def __init__(self, database: Database, league: League) -> None:
        self._database, self._league = database, league

    async def begin_days(self, now: int) -> None:
        """Owe a post to each daily channel whose day has begun, unless its players have gone."""
        while due := await day_posts.subscribers_due(self._database, now, _BATCH):
            begun, wanted = [], []
            for guild_id, channel_id, played_day, timetable in due:
                today = timetable.day_at(now)
                begun.append(NewPost(guild_id, today, timetable.end_of(today), channel_id))
                if played_day is None or today <= played_day + PAUSE_AFTER_DAYS:
                    wanted.append(begun[-1])
            async with self._database.transaction() as transaction:
                await day_posts.put_off(transaction, begun)
                await day_posts.add(transaction, wanted, now)

    async def open_day(self, guild_id: int, channel_id: int, now: int) -> Post | None:
        """Today's post, now owed to this channel. None if the day has one already."""
        timetable = await servers.timetable_of(self._database, guild_id)
        today = timetable.day_at(now)
        if await posts.of_day(self._database, guild_id, today):
            return None
        async with self._database.transaction() as transaction:
            await servers.ensure(transaction, guild_id)
            post = NewPost(guild_id, today, timetable.end_of(today), channel_id)
            await day_posts.add(transaction, [post], now)
            return await posts.of_day(transaction, guild_id, today)

    async def notice_changes(self, now: int) -> None:
        """Outdate the posts that lack a finisher, or whose day has ended.

        Counting what is stored costs a click nothing, and misses nothing after a crash.
        """
        behind = await day_posts.behind(self._database, now)
        for first in range(0, len(behind), _BATCH):
            async with self._database.transaction() as transaction:
                await day_posts.catch_up(transaction, behind[first : first + _BATCH], now)

    async def outdate(self, guild_id: int) -> None:
        """Have today's post drawn again in the next round."""
        async with self._database.transaction() as transaction:
            await day_posts.outdate(transaction, guild_id)

    async def today(self, guild_id: int, day: int, now: int) -> Today:
        database, monday = self._database, monday_of(day)
        board = await board_of(database, guild_id, day, now)
        finished = [r for r in board.placings.results if r.status is not Status.OPEN]
        last_post = await day_posts.last_before(database, guild_id, day) or 0
        unshown = await dailies.last_placed(
            database, guild_id, max(last_post, day - WEEK_DAYS), day
        )
        solvers: list[int] = []
        if puzzle_id := await puzzles.of_day(database, guild_id, day):
            solvers, _misses = await puzzles.results_in(database, guild_id, puzzle_id)
        excused = (await servers.timetable_of(database, guild_id)).shortened_days
        return Today(
            board=board._replace(placings=board.placings._replace(results=finished)),
            podium=await board_of(database, guild_id, unshown, now) if unshown else None,
            league=await self._league.table(guild_id, day),
            last_week=await self._league.table(guild_id, monday - 1)
            if last_post < monday
            else None,
            streak=daily_streak(await dailies.days_won(database, guild_id), day, excused).current,
            solvers=solvers,
            names=await names.of(database, guild_id, solvers),
        )
