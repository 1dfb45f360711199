"""Every public answer reads a server's settings, so they are kept at hand."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.errors import Refusal
from bot.model.changes import RESYNC, Change, Topic
from bot.model.request import Request
from bot.model.server import Server
from bot.services.contest import Contests
from bot.storage import servers
from bot.storage.database import Database
from engine.message import _


class Servers:
    def __init__(self, database: Database, contests: Contests) -> None:
        self._database, self._contests = database, contests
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

    async def require_public(self, request: Request) -> None:
        if not (server := await self.settings(request.guild_id)).allows_public(request):
            channel = f"<#{server.public_channels[0]}>"
            raise Refusal(_("Public tables go in {channel}.", channel=channel))

    async def set_up(self, guild_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._database.transaction() as transaction:
            before = await servers.lock(transaction, guild_id)
            server = change(before)._replace(was_offered=True)
            await servers.save_setup(transaction, guild_id, server)
            for contest in self._contests:
                await contest.follow_setup(transaction, guild_id)
        return server

    async def claim_offer(self, guild_id: int) -> bool:
        """Return True just once, and only for a server that has no settings."""
        if not (await self.settings(guild_id)).awaits_offer:
            return False
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            await servers.save_setup(transaction, guild_id, server._replace(was_offered=True))
        return server.awaits_offer

    async def release_offer(self, guild_id: int) -> None:
        """Give back an offer that was claimed, and could not be shown."""
        async with self._database.transaction() as transaction:
            server = await servers.lock(transaction, guild_id)
            await servers.save_setup(transaction, guild_id, server._replace(was_offered=False))

    def _forget(self, change: Change) -> None:
        if change.topic == Topic.SERVER or change == RESYNC:
            self._changes += 1
            self._known.clear()
