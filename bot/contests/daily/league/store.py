"""Stores the league's weeks, and who has its role. Points are counted from the games."""

from bot.contests.daily.league.model import CROWNING, Crown
from bot.model.clock import monday_of, sunday_of
from bot.model.posts import Post
from bot.model.server import Timetable
from bot.storage import posts
from bot.storage.database import Database, Reader, Transaction
from bot.storage.honours import DECIDED_BY_GAMES
from bot.storage.outdating import shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows

_CROWNS = Rows("crowns", Crown)
_MONDAY = "dailies.day - (dailies.day + 3) % 7"
"""This is `monday_of`, in SQL."""

MEMBER_COLUMNS["crowns"] = "user_id"
DECIDED_BY_GAMES.append(
    f"""SELECT (SELECT MIN(id) FROM dailies AS week WHERE week.guild_id = dailies.guild_id
        AND week.day BETWEEN {_MONDAY} AND dailies.day)
    FROM dailies WHERE id IN (SELECT contest_id FROM {{games}})"""
)
shows_games(
    CROWNING,
    f"""SELECT guild_id, {_MONDAY} FROM dailies
    WHERE id IN (SELECT contest_id FROM {{games}})""",
)


async def open_week(
    transaction: Transaction, week_id: int, guild_id: int, day: int, timetable: Timetable
) -> None:
    sql = """INSERT INTO leagues (id, guild_id, day, ends_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    ends_at = timetable.end_of(sunday_of(day))
    await transaction.execute(sql, week_id, guild_id, monday_of(day), ends_at)


async def weeks_of(reader: Reader, guild_id: int) -> dict[int, int]:
    """Return each week's Monday, by the id of its first daily."""
    sql = f"SELECT MIN(id), {_MONDAY} FROM dailies WHERE guild_id = ? GROUP BY {_MONDAY}"
    return {row[0]: row[1] for row in await reader.fetch(sql, guild_id)}


async def reschedule(transaction: Transaction, guild_id: int, timetable: Timetable) -> None:
    sql = "SELECT day FROM leagues WHERE guild_id = ? AND posted = 0"
    for monday in await transaction.column(sql, guild_id):
        sql = "UPDATE leagues SET ends_at = ? WHERE guild_id = ? AND day = ?"
        await transaction.execute(sql, timetable.end_of(sunday_of(monday)), guild_id, monday)


async def owe_crownings(database: Database, now: int) -> bool:
    """Owe a crowning to each week that has ended, and say whether any had."""
    if not await database.has("leagues", "posted = 0 AND ends_at <= ?", now):
        return False
    sql = """UPDATE leagues SET posted = 1 WHERE posted = 0 AND ends_at <= ? RETURNING id, guild_id,
        (SELECT daily_channel_id FROM servers WHERE servers.id = leagues.guild_id), day"""
    async with database.transaction() as transaction:
        ended = await transaction.fetch(sql, now)
        await posts.add(
            transaction, *(Post(CROWNING, *row[:3])._replace(about=row[3]) for row in ended)
        )
    return True


async def last_ended(reader: Reader, guild_id: int, now: int) -> int:
    """Return the Monday of the last week that had a daily and has ended, or else 0."""
    sql = "SELECT MAX(day) FROM leagues WHERE guild_id = ? AND ends_at <= ?"
    return await reader.number(sql, guild_id, now)


async def crown_in(reader: Reader, guild_id: int) -> Crown | None:
    return await _CROWNS.first(reader, "guild_id = ?", guild_id)


async def crowns_of(reader: Reader, user_id: int) -> list[Crown]:
    return await _CROWNS.find(reader, "user_id = ?", user_id)


async def set_crown(transaction: Transaction, guild_id: int, crown: Crown | None) -> None:
    await transaction.execute("DELETE FROM crowns WHERE guild_id = ?", guild_id)
    if crown:
        await _CROWNS.insert(transaction, crown)
