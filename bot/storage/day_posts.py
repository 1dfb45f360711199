"""Which servers are owed a day's post, and which of today's posts have fallen behind."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.clock import new_id
from bot.model.timetable import Timetable
from bot.storage import servers
from bot.storage.database import Reader, Transaction, fetch_column, fetch_value

_FINISHES = """(
    SELECT COUNT(*) FROM dailies JOIN games ON contest_id = dailies.id
    WHERE dailies.guild_id = day_posts.guild_id AND dailies.day = day_posts.day AND status != 'open'
) + (
    SELECT COUNT(*) FROM daily_puzzles AS daily
    JOIN puzzle_tries AS tries
        ON tries.guild_id = daily.guild_id AND tries.puzzle_id = daily.puzzle_id
    JOIN games ON games.id = game_id
    WHERE daily.guild_id = day_posts.guild_id AND daily.day = day_posts.day AND status = 'won'
)"""


class Subscriber(NamedTuple):
    """A server with a daily channel."""

    guild_id: int
    channel_id: int
    played_day: int | None
    timetable: Timetable


class NewPost(NamedTuple):
    guild_id: int
    day: int
    ends_at: int
    channel_id: int


async def subscribers_due(reader: Reader, now: int, most: int) -> list[Subscriber]:
    sql = """SELECT id, daily_channel_id, played_day, zones FROM servers
        WHERE daily_channel_id IS NOT NULL AND next_post_at <= ? AND removed_at IS NULL
        ORDER BY next_post_at, id LIMIT ?"""
    rows = await reader.fetch(sql, now, most)
    return [Subscriber._make((*row, servers.decode_timetable(zones))) for *row, zones in rows]


async def put_off(transaction: Transaction, begun: Iterable[NewPost]) -> None:
    """Until these days end. A new channel's week of grace begins with its first post."""
    sql = "UPDATE servers SET next_post_at = ?, played_day = COALESCE(played_day, ?) WHERE id = ?"
    await transaction.execute_many(sql, [(p.ends_at, p.day, p.guild_id) for p in begun])


async def start_afresh(transaction: Transaction, guild_id: int) -> None:
    sql = "UPDATE servers SET next_post_at = 0, played_day = NULL WHERE id = ?"
    await transaction.execute(sql, guild_id)


async def note_play(transaction: Transaction, guild_id: int, today: int) -> None:
    sql = "UPDATE servers SET played_day = ? WHERE id = ? AND COALESCE(played_day, 0) < ?"
    await transaction.execute(sql, today, guild_id, today)


async def add(transaction: Transaction, posts: Iterable[NewPost], now: int) -> None:
    """A day that has its post already gets no other."""
    sql = """INSERT INTO day_posts (id, guild_id, day, ends_at, channel_id) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, day) DO NOTHING"""
    await transaction.execute_many(sql, [(new_id(now), *post) for post in posts])


async def last_before(reader: Reader, guild_id: int, day: int) -> int | None:
    sql = "SELECT MAX(day) FROM day_posts WHERE guild_id = ? AND day < ?"
    last: int | None = await fetch_value(reader, sql, guild_id, day)
    return last


async def is_in_use(reader: Reader, guild_id: int, since_day: int) -> bool:
    """Whether any day from this one on has had a deal, a puzzle or a post."""
    for table in ("dailies", "daily_puzzles", "day_posts"):
        sql = f"SELECT 1 FROM {table} WHERE guild_id = ? AND day >= ? LIMIT 1"
        if await reader.fetch(sql, guild_id, since_day):
            return True
    return False


async def behind(reader: Reader, now: int) -> list[int]:
    """Posts whose day has ended, or has had a new finisher, since they were last outdated."""
    sql = f"SELECT id FROM day_posts WHERE closed = 0 AND (ends_at <= ? OR finishes != {_FINISHES})"
    return await fetch_column(reader, sql, now)


async def catch_up(transaction: Transaction, post_ids: Iterable[int], now: int) -> None:
    sql = f"""UPDATE day_posts SET outdated = outdated + 1, finishes = {_FINISHES},
        closed = CASE WHEN ends_at <= ? THEN 1 ELSE 0 END WHERE id = ? AND closed = 0"""
    await transaction.execute_many(sql, [(now, post_id) for post_id in post_ids])


async def outdate(transaction: Transaction, guild_id: int) -> None:
    sql = """UPDATE day_posts SET outdated = outdated + 1
        WHERE guild_id = ? AND closed = 0 AND claimed_until > 0"""
    await transaction.execute(sql, guild_id)
