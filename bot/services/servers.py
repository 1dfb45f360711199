"""What a server's admins have set. Every public answer reads it, so it is kept at hand."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.model.changes import RESYNC, Change, Topic
from bot.model.server import Server
from bot.storage import servers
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
            server = change(await servers.lock(transaction, guild_id))
            await servers.save_setup(transaction, guild_id, server)
        return server

    def _forget(self, change: Change) -> None:
        if change.topic == Topic.SERVER or change == RESYNC:
            self._changes += 1
            self._known.clear()
