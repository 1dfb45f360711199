"""The Discord client: it loads the cogs, syncs their commands, and shuts down in good order."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands
from yarl import URL

from bot.gateway.command_sync import sync_commands
from bot.gateway.outbox import Outbox
from bot.gateway.traffic import Traffic
from bot.services import Services
from bot.settings import Settings
from bot.storage.database import Database
from bot.wire import Wire

log = logging.getLogger(__name__)

EXTENSIONS = ("cogs.commands", "cogs.router", "cogs.background")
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
        self.services = Services(database, has_live_table=bool(settings.web_url))
        self.settings = settings
        self.traffic = Traffic()
        self.wire = Wire(self)
        self.outbox = Outbox()
        self.stall_checks: dict[str, Callable[[], bool]] = {
            "restocking": lambda: self.services.deal_pool.has_stalled
        }
        """For each piece of background work, whether it has stopped when it should not have."""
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
        await sync_commands(self.tree, self._database)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    def serves(self, guild_id: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return (
            self.shard_ids is None or (guild_id >> 22) % (self.shard_count or 1) in self.shard_ids
        )

    def is_member_of(self, guild_id: int | None) -> bool:
        """An app can be installed to a user, or to a server, without the bot user joining it."""
        return guild_id is not None and self.get_guild(guild_id) is not None

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.traffic.drain()
                await self.outbox.drain()
        await super().close()
        self.outbox.abandon()
        await self.services.close()
