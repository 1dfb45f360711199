"""Every public answer reads a server's settings, so they are kept at hand."""

from typing import Any

from cachetools import LRUCache

from bot.errors import Refusal
from bot.model.posts import RESYNC, Change, Topic
from bot.model.request import Request
from bot.model.server import Server
from bot.storage import servers
from bot.storage.database import Database
from engine.message import _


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

    async def require_public(self, request: Request) -> None:
        if not (server := await self.settings(request.guild_id)).allows_public(request):
            channel = f"<#{server.public_channels[0]}>"
            raise Refusal(_("Public tables go in {channel}.", channel=channel))

    async def set_up(self, guild_id: int, **changes: Any) -> Server:
        """Change some settings, and return them all as they were."""
        async with self._database.transaction() as transaction:
            return await servers.change(transaction, guild_id, **changes)

    async def claim_offer(self, guild_id: int) -> bool:
        """Return True just once."""
        if (await self.settings(guild_id)).offered:
            return False
        return not (await self.set_up(guild_id, offered=True)).offered

    def _forget(self, change: Change) -> None:
        if change.topic == Topic.SERVER or change == RESYNC:
            self._changes += 1
            self._known.clear()
