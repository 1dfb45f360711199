"""Finds which servers are owed a day's post, and which games each post shows."""

from typing import NamedTuple

from bot.contests.daily.post.model import DAY_POST, PODIUM
from bot.model.kinds import SOLO
from bot.model.server import Timetable
from bot.storage import posts
from bot.storage.database import Reader, Transaction
from bot.storage.outdating import shows_games
from bot.storage.rows import Rows

_DAYS = "SELECT guild_id, day FROM dailies WHERE id IN (SELECT contest_id FROM {games})"
_LATEST = f"""SELECT guild_id, MAX(about) FROM posts
    WHERE kind = '{DAY_POST}' AND guild_id IN ({{}}) GROUP BY guild_id"""

shows_games(PODIUM, _DAYS)
shows_games(DAY_POST, _DAYS)
# Today's post also has the league's leaders, the puzzle's solvers, and other contests' news.
shows_games(DAY_POST, _LATEST.format(f"SELECT guild_id FROM {{games}} WHERE kind != '{SOLO}'"))


class Subscriber(NamedTuple):
    id: int
    daily_channel_id: int
    played_day: int | None
    timetable: Timetable


_SUBSCRIBERS = Rows("servers", Subscriber)


async def subscribers_due(reader: Reader, now: int, most: int) -> list[Subscriber]:
    condition = """daily_channel_id IS NOT NULL AND next_post_at <= ? AND removed_at IS NULL
        ORDER BY next_post_at, id LIMIT ?"""
    return await _SUBSCRIBERS.find(reader, condition, now, most)


async def put_off(transaction: Transaction, guild_id: int, day: int, until: int) -> None:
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
