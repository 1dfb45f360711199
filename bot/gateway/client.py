"""The Discord client loads the cogs, syncs their commands, and shuts down in good order."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.gateway import resending, unofficial
from bot.gateway.clock import CLOCK
from bot.gateway.command_sync import sync_commands
from bot.gateway.failures import NETWORK_FAILURES
from bot.gateway.limiter import Limiter
from bot.gateway.outbox import Outbox
from bot.gateway.routine import Routine
from bot.gateway.suit_emojis import SuitEmojis
from bot.gateway.traffic import Traffic
from bot.open_files import connections_to_discord
from bot.settings import Settings
from bot.storage.database import Database
from bot.wiring import Services

log = logging.getLogger(__name__)
# The bot plays no sound, so a host need not hear which voice libraries are missing.
logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))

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
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids,
        }
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(CLOCK.note_response)
        resending.install(trace)
        connections = connections_to_discord(has_live_table=bool(settings.web_url))
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            connector=aiohttp.TCPConnector(limit=connections),
            **shards,
        )
        self.services = Services(database, has_live_table=bool(settings.web_url))
        self.settings = settings
        self.traffic = Traffic()
        self.outbox = Outbox()
        ours = settings.shard_ids
        self.limiter = Limiter(len(ours) / (settings.shard_count or 1) if ours else 1)
        self.suit_emojis = SuitEmojis(self, self.limiter)
        self.routines: dict[str, Routine] = {}
        """This holds the features' repeating work, by name."""
        self._database = database
        self._left: set[int] = set()
        if settings.discord_api_url:
            unofficial.route_requests_to(settings.discord_api_url)
        if settings.discord_gateway_url:
            unofficial.connect_gateway_at(self, settings.discord_gateway_url)

    def stalled_work(self) -> list[str]:
        stalled = [name for name, routine in self.routines.items() if routine.task.done()]
        return [*stalled, "restocking"] if self.services.deal_pool.has_stalled else stalled

    async def setup_hook(self) -> None:
        await self.load_extension("cogs.features")
        await sync_commands(self.tree, self._database)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    def serves(self, guild_id: int) -> bool:
        """Say whether a server is on one of this process's shards."""
        shard = (guild_id >> 22) % (self.shard_count or 1)
        return self.shard_ids is None or shard in self.shard_ids

    def is_member_of(self, guild_id: int | None) -> bool:
        """An app can be installed to a user, or to a server, without the bot user joining it."""
        return self.get_guild(guild_id or 0) is not None and guild_id not in self._left

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        CLOCK.note_interaction(interaction.id)

    async def on_shard_connect(self, shard_id: int) -> None:
        """The sharded client keeps a server that removed the bot between two gateway sessions."""
        if self.is_ready():
            cached = {guild.id for guild in self.guilds}
            with suppress(*NETWORK_FAILURES):
                self._left = cached - {guild.id async for guild in self.fetch_guilds(limit=None)}

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._left.discard(guild.id)

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.traffic.drain()
                await self.outbox.drain()
        await super().close()
        self.outbox.abandon()
        await self.services.close()
