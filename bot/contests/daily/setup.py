"""Admins change a server's daily here, and move its days to another zone."""

from collections.abc import Callable
from typing import TypeAlias

from bot.contests.daily import league, post, reminders, store
from bot.contests.daily.rota import DailySetup
from bot.model.clock import sunday_of
from bot.storage import servers
from bot.storage.database import Database

Edit: TypeAlias = Callable[[DailySetup], DailySetup]


class DailySetups:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> DailySetup:
        return await store.setup_of(self._database, guild_id)

    async def change(self, guild_id: int, edit: Edit, **server_settings: object) -> None:
        """Any visit from an admin ends a pause in the posts, and has today's drawn again."""
        async with self._database.transaction() as transaction:
            await servers.change(transaction, guild_id, offered=True, **server_settings)
            before = await store.setup_of(transaction, guild_id)
            await store.SETUPS.update(transaction, before, edit(before), id=guild_id)
            await post.start_afresh(transaction, guild_id)
            await post.outdate_latest(transaction, guild_id)

    async def set_zone(self, guild_id: int, zone: str, now: int) -> None:
        """Where a streak could still be running, today ends as members were told that it would."""
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            since = server.timetable.day_at(now) - 2
            # Nor may a move west reopen the Sunday of a league that has ended.
            ended = await league.last_ended(transaction, guild_id, now)
            in_use = sunday_of(ended) >= since
            in_use |= await post.is_in_use(transaction, guild_id, since)
            timetable = server.timetable.moved_to(zone, now, keep_today=in_use)
            await servers.change(transaction, guild_id, timetable=timetable)
            if not in_use:
                await post.start_afresh(transaction, guild_id)
            await league.reschedule(transaction, guild_id, timetable)
            await reminders.reschedule(transaction, guild_id, timetable, now)
