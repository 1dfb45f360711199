"""A server is owed one post a day. This says when, and what the post shows."""

from typing import NamedTuple

from bot.contests.daily import store
from bot.contests.daily.league import League
from bot.contests.daily.model import DAY_POST, PODIUM, Today, daily_streak
from bot.contests.puzzle import store as puzzles
from bot.model.clock import WEEK_DAYS, monday_of, new_id
from bot.model.kinds import SOLO
from bot.model.posts import Post
from bot.model.server import Timetable
from bot.storage import members, posts, servers
from bot.storage.database import Database, Reader, Transaction
from bot.storage.outdating import shows_games
from bot.storage.rows import Rows

PAUSE_AFTER_DAYS = 7
"""A channel whose players have been gone for longer gets no post."""
_BATCH = 50
"""One transaction takes only so many servers, lest a shared midnight hold up a click."""
_DAYS = "SELECT guild_id, day FROM dailies WHERE id IN (SELECT contest_id FROM {games})"
_LATEST = f"""SELECT guild_id, MAX(about) FROM posts
    WHERE kind = '{DAY_POST}' AND guild_id IN ({{}}) GROUP BY guild_id"""

shows_games(PODIUM, _DAYS)
shows_games(DAY_POST, _DAYS)
# Today's post also has the league's leaders, the puzzle's solvers, and other contests' news.
shows_games(DAY_POST, _LATEST.format(f"SELECT guild_id FROM {{games}} WHERE kind != '{SOLO}'"))


class _Subscriber(NamedTuple):
    id: int
    daily_channel_id: int
    played_day: int | None
    timetable: Timetable


_SUBSCRIBERS = Rows("servers", _Subscriber)


class DayPosts:
    def __init__(self, database: Database, league: League) -> None:
        self._database, self._league = database, league

    async def begin_days(self, now: int) -> bool:
        """Owe a post to each daily channel whose day has begun, and say whether any had."""
        begun = f"""daily_channel_id IS NOT NULL AND next_post_at <= ? AND removed_at IS NULL
            ORDER BY next_post_at, id LIMIT {_BATCH}"""
        any_begun = False
        while due := await _SUBSCRIBERS.find(self._database, begun, now):
            any_begun = True
            async with self._database.transaction() as transaction:
                for guild_id, channel_id, played_day, timetable in due:
                    today = timetable.day_at(now)
                    await _put_off(transaction, guild_id, today, timetable.end_of(today))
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
            await outdate_latest(transaction, guild_id)

    async def today(self, guild_id: int, day: int, now: int) -> Today:
        database, monday = self._database, monday_of(day)
        board = await store.board_of(database, guild_id, day, now)
        finished = [r for r in board.placings.results if not r.is_open]
        earlier = await posts.latest(database, DAY_POST, guild_id, day - 1)
        last_post = earlier.about if earlier else 0
        since = max(last_post, day - WEEK_DAYS)
        unshown = await store.last_placed(database, guild_id, since, day)
        puzzle_id = await store.puzzle_of(database, guild_id, day)
        solvers, _misses = await puzzles.results_in(database, guild_id, puzzle_id)
        excused = await store.excused_days(database, await servers.timetable_of(database, guild_id))
        last_week = await self._league.table(guild_id, monday - 1) if last_post < monday else None
        return Today(
            board=board._replace(placings=board.placings._replace(results=finished)),
            tomorrow=(await store.setup_of(database, guild_id)).order_for(day + 1).rules,
            podium=await store.board_of(database, guild_id, unshown, now) if unshown else None,
            league=await self._league.table(guild_id, day),
            last_week=last_week,
            streak=daily_streak(await store.days_won(database, guild_id), day, excused).current,
            solvers=solvers,
            names=await members.names_of(database, guild_id, solvers),
        )


async def _put_off(transaction: Transaction, guild_id: int, day: int, until: int) -> None:
    """Owe no other post until this day ends. A new channel's week of grace begins with it."""
    sql = "UPDATE servers SET next_post_at = ?, played_day = COALESCE(played_day, ?) WHERE id = ?"
    await transaction.execute(sql, until, day, guild_id)


async def outdate_latest(transaction: Transaction, guild_id: int) -> None:
    await posts.outdate(transaction, DAY_POST, _LATEST.format("?"), guild_id)


async def start_afresh(transaction: Transaction, guild_id: int) -> None:
    sql = "UPDATE servers SET next_post_at = 0, played_day = NULL WHERE id = ?"
    await transaction.execute(sql, guild_id)


async def note_play(transaction: Transaction, guild_id: int, today: int) -> None:
    sql = "UPDATE servers SET played_day = ? WHERE id = ? AND COALESCE(played_day, 0) < ?"
    await transaction.execute(sql, today, guild_id, today)


async def is_in_use(reader: Reader, guild_id: int, since_day: int) -> bool:
    """Say whether any day from this one on has had a deal, a puzzle or a post."""
    for table in ("dailies", "daily_puzzles"):
        if await reader.has(table, "guild_id = ? AND day >= ?", guild_id, since_day):
            return True
    condition = "guild_id = ? AND kind = ? AND about >= ?"
    return await reader.has("posts", condition, guild_id, DAY_POST, since_day)
