"""The Discord client: it loads the cogs, syncs their commands, and shuts down in good order."""

import asyncio
import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from discord.ext import commands
from yarl import URL

from bot.services.hub import Services
from bot.settings import Settings
from bot.storage import command_sync
from bot.storage.database import Database
from bot.traffic import Traffic

log = logging.getLogger(__name__)

EXTENSIONS = ("cogs.commands", "cogs.router", "cogs.race_ticker", "cogs.chores")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)
DRAIN_SECONDS = 7
"""Docker waits ten seconds after SIGTERM."""


class SolitaireBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids,
        }
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.services = Services(database)
        self.traffic = Traffic()
        self._database = database
        if settings.discord_api_url:
            discord.http.Route.BASE = settings.discord_api_url
        if settings.discord_gateway_url:
            self._pin_gateway(URL(settings.discord_gateway_url))

    def _pin_gateway(self, gateway: URL) -> None:
        """Discord names other hosts to connect and resume at, and a proxy must get those too."""
        connect = self.http.ws_connect

        async def connect_there(url: str, *, compress: int = 0) -> Any:
            return await connect(str(gateway.update_query(URL(url).query)), compress=compress)

        self.http.ws_connect = connect_there  # type: ignore[method-assign]

    async def setup_hook(self) -> None:
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        application_id = self.application_id or 0
        await self._sync_if_changed(application_id)
        invite = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    async def _sync_if_changed(self, application_id: int) -> None:
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        if not await command_sync.is_synced(self._database, application_id, digest):
            await self.tree.sync()
            async with self._database.transaction() as transaction:
                await command_sync.mark_synced(transaction, application_id, digest)
            log.info("Synced the slash commands.")

    def serves(self, guild_id: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return (
            self.shard_ids is None or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids
        )

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.traffic.drain()
        await super().close()
        await self.services.studio.close()
