"""Stores members' reminders of the daily."""

from bot.contests.daily.reminders.model import Reminder
from bot.model.server import Timetable
from bot.storage.database import Reader, Transaction, Writer
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows

_REMINDERS = Rows("reminders", Reminder)
_ONE = "user_id = ? AND guild_id = ?"

MEMBER_COLUMNS["reminders"] = "user_id"


async def load(reader: Reader, user_id: int, guild_id: int) -> Reminder | None:
    return await _REMINDERS.first(reader, _ONE, user_id, guild_id)


async def due(reader: Reader, now: int) -> list[Reminder]:
    return await _REMINDERS.find(reader, "due_at <= ? ORDER BY due_at", now)


async def save(transaction: Transaction, reminder: Reminder) -> None:
    """The day of the last one sent is kept, so that a new hour brings no second DM that day."""
    change = """ON CONFLICT (user_id, guild_id) DO UPDATE SET channel_id = excluded.channel_id,
        hour = excluded.hour, locale = excluded.locale, due_at = excluded.due_at, ignored = 0"""
    await _REMINDERS.insert(transaction, reminder, change)


async def advance(writer: Writer, before: Reminder, after: Reminder) -> bool:
    """Return False if it has changed since it was read, as when another process has taken it."""
    as_read = {name: getattr(before, name) for name in ("user_id", "guild_id", "due_at", "ignored")}
    return await _REMINDERS.update(writer, before, after, **as_read)


async def set_inbox(writer: Writer, user_id: int, inbox_id: int | None) -> None:
    await writer.execute("UPDATE reminders SET inbox_id = ? WHERE user_id = ?", inbox_id, user_id)


async def reschedule(
    transaction: Transaction, guild_id: int, timetable: Timetable, now: int
) -> None:
    """One that is due today keeps its old time if the new one would come after today's end."""
    today_ends_at = timetable.end_of(timetable.day_at(now))
    sql = "SELECT DISTINCT hour FROM reminders WHERE guild_id = ?"
    for hour in await transaction.column(sql, guild_id):
        due_at = timetable.next_time(hour, now)
        kept_until = today_ends_at if due_at >= today_ends_at else 0
        sql = "UPDATE reminders SET due_at = ? WHERE guild_id = ? AND hour = ? AND due_at >= ?"
        await transaction.execute(sql, due_at, guild_id, hour, kept_until)


async def delete(writer: Writer, user_id: int, guild_id: int) -> None:
    await writer.execute(f"DELETE FROM reminders WHERE {_ONE}", user_id, guild_id)
