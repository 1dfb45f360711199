"""Stores members' reminders of the daily."""

from bot.contests.daily.reminders.model import Reminder
from bot.model.timetable import Timetable
from bot.storage.database import Reader, Transaction, Value, fetch_column, placeholders
from bot.storage.personal_data import MEMBER_COLUMNS

_COLUMNS = ", ".join(Reminder._fields)
_ONE = "user_id = ? AND guild_id = ?"

MEMBER_COLUMNS["reminders"] = "user_id"


async def _find(reader: Reader, condition: str, *values: Value) -> list[Reminder]:
    rows = await reader.fetch(f"SELECT {_COLUMNS} FROM reminders WHERE {condition}", *values)
    return list(map(Reminder._make, rows))


async def load(reader: Reader, user_id: int, guild_id: int) -> Reminder | None:
    return next(iter(await _find(reader, _ONE, user_id, guild_id)), None)


async def due(reader: Reader, now: int) -> list[Reminder]:
    return await _find(reader, "due_at <= ? ORDER BY due_at", now)


async def save(transaction: Transaction, reminder: Reminder) -> None:
    """The day of the last one sent is kept, so that a new hour brings no second DM that day."""
    sql = f"""INSERT INTO reminders ({_COLUMNS}) VALUES ({placeholders(len(reminder))})
        ON CONFLICT (user_id, guild_id) DO UPDATE SET channel_id = excluded.channel_id,
        hour = excluded.hour, locale = excluded.locale, due_at = excluded.due_at, ignored = 0"""
    await transaction.execute(sql, *reminder)


async def advance(transaction: Transaction, before: Reminder, after: Reminder) -> bool:
    """Return False if it has changed since it was read, as when another process has taken it."""
    sql = f"""UPDATE reminders SET due_at = ?, sent_day = ?, ignored = ?
        WHERE {_ONE} AND due_at = ? AND ignored = ?"""
    new, old = (after.due_at, after.sent_day, after.ignored), (before.due_at, before.ignored)
    return bool(await transaction.execute(sql, *new, before.user_id, before.guild_id, *old))


async def set_inbox(transaction: Transaction, user_id: int, inbox_id: int | None) -> None:
    sql = "UPDATE reminders SET inbox_id = ? WHERE user_id = ?"
    await transaction.execute(sql, inbox_id, user_id)


async def reschedule(
    transaction: Transaction, guild_id: int, timetable: Timetable, now: int
) -> None:
    """One that is due today keeps its old time if the new one would come after today's end."""
    today_ends_at = timetable.end_of(timetable.day_at(now))
    sql = "SELECT DISTINCT hour FROM reminders WHERE guild_id = ?"
    for hour in await fetch_column(transaction, sql, guild_id):
        due_at = timetable.next_time(hour, now)
        kept_until = today_ends_at if due_at >= today_ends_at else 0
        sql = "UPDATE reminders SET due_at = ? WHERE guild_id = ? AND hour = ? AND due_at >= ?"
        await transaction.execute(sql, due_at, guild_id, hour, kept_until)


async def delete(transaction: Transaction, user_id: int, guild_id: int) -> None:
    await transaction.execute(f"DELETE FROM reminders WHERE {_ONE}", user_id, guild_id)
