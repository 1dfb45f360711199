"""What a server's admins have set. Every public answer reads it, so it is kept at hand."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.model.changes import RESYNC, Change, Topic
from bot.model.league import sunday_of
from bot.model.server import Server
from bot.storage import day_posts, leagues, reminders, servers
from bot.storage.database import Database


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: LRUCache[int | None, Server] = LRUCache(5000)
        self._changes = 0
        database.feed.subscribe(self._forget)

    async def settings(self, guild_id: int | None) -> Server:
        if (server := self._known.get(guild_id)) is None:
            changes = self._changes
            server = await servers.load(self._database, guild_id)
            if changes == self._changes:
                self._known[guild_id] = server
        return server

    async def set_up(self, guild_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._database.transaction() as transaction:
            before = await servers.lock(transaction, guild_id)
            server = change(before)._replace(was_offered=True)
            await servers.save_setup(transaction, guild_id, server)
            await day_posts.start_afresh(transaction, guild_id)  # An admin's visit ends a pause.
            await day_posts.outdate(transaction, guild_id)
        return server

    async def set_zone(self, guild_id: int, zone: str, now: int) -> None:
        """Where a streak could still be running, today ends as members were told that it would."""
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            since = server.timetable.day_at(now) - 2
            # Nor may a move west reopen the Sunday of a league that has ended.
            ended = await leagues.last_ended(transaction, guild_id, now)
            in_use = ended is not None and sunday_of(ended) >= since
            in_use |= await day_posts.is_in_use(transaction, guild_id, since)
            timetable = server.timetable.moved_to(zone, now, keep_today=in_use)
            await servers.save_setup(transaction, guild_id, server._replace(timetable=timetable))
            if not in_use:
                await day_posts.start_afresh(transaction, guild_id)
            await leagues.reschedule(transaction, guild_id, timetable)
            await reminders.reschedule(transaction, guild_id, timetable, now)

    async def claim_offer(self, guild_id: int) -> bool:
        """True just once, and only for a server that has no settings."""
        if not (await self.settings(guild_id)).awaits_offer:
            return False
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            await servers.save_setup(transaction, guild_id, server._replace(was_offered=True))
        return server.awaits_offer

    async def release_offer(self, guild_id: int) -> None:
        """For an offer that was claimed, and could not be shown."""
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            await servers.save_setup(transaction, guild_id, server._replace(was_offered=False))

    def _forget(self, change: Change) -> None:
        if change.topic == Topic.SERVER or change == RESYNC:
            self._changes += 1
            self._known.clear()
