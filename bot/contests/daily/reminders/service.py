"""Starts and stops reminders of the daily, and decides whether one goes out."""

from bot.contests.daily.post.model import DAY_POST
from bot.contests.daily.reminders import store
from bot.contests.daily.reminders.model import MAX_IGNORED, Nudge, Reminder
from bot.contests.daily.service import guild_of, habit_of
from bot.model.clock import HOUR
from bot.model.request import Request
from bot.storage import posts, servers
from bot.storage.database import Database

TOO_LATE = 2 * HOUR
"""One that the bot was down for is dropped, lest it come in the middle of the night."""


class Reminders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, request: Request) -> Reminder | None:
        return await store.load(self._database, request.user_id, guild_of(request))

    async def start(self, request: Request, hour: int, locale: str) -> None:
        guild_id = guild_of(request)
        async with self._database.transaction() as transaction:
            await servers.ensure(transaction, guild_id)
            due_at = (await servers.timetable_of(transaction, guild_id)).next_time(hour, request.at)
            reminder = Reminder(request.user_id, guild_id, request.channel_id, hour, locale, due_at)
            await store.save(transaction, reminder)

    async def stop(self, user_id: int, guild_id: int) -> None:
        await store.delete(self._database, user_id, guild_id)

    async def due(self, now: int) -> list[Reminder]:
        return await store.due(self._database, now)

    async def set_inbox(self, user_id: int, inbox_id: int | None) -> None:
        await store.set_inbox(self._database, user_id, inbox_id)

    async def put_back(self, taken: Reminder) -> None:
        """Make one that could not be sent due again, and not count it as ignored."""
        if stored := await store.load(self._database, taken.user_id, taken.guild_id):
            due_at = taken.due_at if stored.hour == taken.hour else stored.due_at
            untaken = stored._replace(due_at=due_at, sent_day=taken.sent_day, ignored=taken.ignored)
            await store.advance(self._database, stored, untaken)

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
        if not (await store.advance(database, due, after) and is_sent):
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
