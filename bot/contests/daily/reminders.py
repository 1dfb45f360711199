"""A member can ask for a DM on each day that they have not played."""

from bot.contests.daily.model import DAY_POST, MAX_IGNORED, Nudge, Reminder, guild_of
from bot.contests.daily.store import habit_of
from bot.model.clock import HOUR
from bot.model.request import Request
from bot.model.server import Timetable
from bot.storage import posts, servers
from bot.storage.database import Database, Transaction, replacing
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows

TOO_LATE = 2 * HOUR
"""One that the bot was down for is dropped, lest it come in the middle of the night."""
_REMINDERS = Rows("reminders", Reminder)
_ONE = "user_id = ? AND guild_id = ?"

MEMBER_COLUMNS["reminders"] = "user_id"


class Reminders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, request: Request) -> Reminder | None:
        return await _REMINDERS.first(self._database, _ONE, request.user_id, guild_of(request))

    async def start(self, request: Request, hour: int, locale: str) -> None:
        """The day of the last one sent is kept, so that a new hour brings no second DM that day."""
        guild_id = guild_of(request)
        change = replacing("user_id, guild_id", "channel_id, hour, locale, due_at, ignored")
        async with self._database.transaction() as transaction:
            await servers.ensure(transaction, guild_id)
            due_at = (await servers.timetable_of(transaction, guild_id)).next_time(hour, request.at)
            reminder = Reminder(request.user_id, guild_id, request.channel_id, hour, locale, due_at)
            await _REMINDERS.insert(transaction, reminder, change)

    async def stop(self, user_id: int, guild_id: int) -> None:
        await self._database.execute(f"DELETE FROM reminders WHERE {_ONE}", user_id, guild_id)

    async def due(self, now: int) -> list[Reminder]:
        return await _REMINDERS.find(self._database, "due_at <= ? ORDER BY due_at", now)

    async def set_inbox(self, user_id: int, inbox_id: int | None) -> None:
        sql = "UPDATE reminders SET inbox_id = ? WHERE user_id = ?"
        await self._database.execute(sql, inbox_id, user_id)

    async def put_back(self, taken: Reminder) -> None:
        """Make one that could not be sent due again, and not count it as ignored."""
        if stored := await _REMINDERS.first(self._database, _ONE, taken.user_id, taken.guild_id):
            due_at = taken.due_at if stored.hour == taken.hour else stored.due_at
            untaken = stored._replace(due_at=due_at, sent_day=taken.sent_day, ignored=taken.ignored)
            await self._advance(stored, untaken)

    async def take(self, due: Reminder, now: int) -> Nudge | None:
        """Move a reminder on to its next day, and return what to send now, if anything.

        It moves on before it is sent, so a crash can lose a DM but never repeat one.
        """
        database, guild_id = self._database, due.guild_id
        habit = await habit_of(database, guild_id, due.user_id, now)
        ignored = 0 if max(habit.played, default=0) >= due.sent_day else due.ignored
        if ignored >= MAX_IGNORED:
            await self.stop(due.user_id, guild_id)
            return None
        timetable, today = await servers.timetable_of(database, guild_id), habit.today
        is_wanted = today not in habit.played | habit.ended and today > due.sent_day
        is_in_time = now < due.due_at + TOO_LATE and timetable.day_at(due.due_at) == today
        is_sent = is_wanted and is_in_time
        after = due._replace(due_at=timetable.next_time(due.hour, now), ignored=ignored)
        if is_sent:
            after = after._replace(sent_day=today, ignored=ignored + 1)
        if not (await self._advance(due, after) and is_sent):
            return None
        post = await posts.about(database, DAY_POST, guild_id, today)
        return Nudge(
            ends_at=timetable.end_of(today),
            streak=habit.streak.current,
            streak_to_save=habit.streak_to_save,
            channel_id=(post and post.channel_id) or due.channel_id,
            message_id=post.message_id if post else None,
            is_last=after.ignored >= MAX_IGNORED,
        )

    async def _advance(self, before: Reminder, after: Reminder) -> bool:
        """Return False if it has changed since it was read, as when another process took it."""
        key = {"user_id": before.user_id, "guild_id": before.guild_id}
        as_read = key | {"due_at": before.due_at, "ignored": before.ignored}
        return await _REMINDERS.update(self._database, before, after, **as_read)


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
