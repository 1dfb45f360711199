"""Asks Discord whether one member can see one channel, which takes no privileged intent."""

from typing import TypeAlias

import discord
from cachetools import TTLCache

from bot.gateway.client import SolitaireBot
from bot.gateway.failures import NETWORK_FAILURES, is_final, note_failure
from bot.gateway.limiter import Urgency
from bot.gateway.resending import promptly
from bot.model.request import Request
from bot.services.access import Sight, Unanswered
from cogs.common.channel import fetch_guild, fetch_member, permissions_of

_FETCHED_SECONDS = 30
_Place: TypeAlias = tuple[discord.abc.GuildChannel, discord.Thread | None]
"""A thread comes with its parent, whose permissions are its own."""


class Sights:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        self._fetched: TTLCache[int, _Place] = TTLCache(1000, _FETCHED_SECONDS)
        """No event tells this process of changes to these channels, which are on other shards."""

    async def ask(self, request: Request) -> Sight:
        bot, guild_id = self._bot, request.guild_id
        if bot.is_closed() or not (bot.is_ready() or bot.get_guild(guild_id or 0)):
            raise Unanswered
        if guild_id is None or (bot.serves(guild_id) and not bot.is_member_of(guild_id)):
            return Sight.UNKNOWABLE
        try:
            return await promptly(self._ask(guild_id, request.channel_id, request.user_id))
        except NETWORK_FAILURES as error:
            if is_final(error):
                return Sight.UNKNOWABLE
            note_failure(error)
            raise Unanswered from error

    async def _ask(self, guild_id: int, channel_id: int, user_id: int) -> Sight:
        channel, thread = await self._place(guild_id, channel_id)
        guild = channel.guild
        if (member := await fetch_member(self._bot, guild, user_id, Urgency.AWAITED)) is None:
            return Sight.LEFT
        # Discord hides the true permissions of a channel that the bot cannot see.
        if guild.me and not permissions_of(guild.me, channel).view_channel:
            return Sight.UNKNOWABLE
        allowed = permissions_of(member, channel)
        if not allowed.view_channel:
            return Sight.SHUT_OUT
        if thread and thread.is_private() and not allowed.manage_threads:
            try:
                async with self._bot.limiter.turn(guild_id, Urgency.AWAITED):
                    await thread.fetch_member(user_id)
            except discord.NotFound:
                return Sight.SHUT_OUT
        may_write = allowed.send_messages if thread is None else allowed.send_messages_in_threads
        return Sight.SEES if may_write and allowed.use_application_commands else Sight.MUTED

    async def _place(self, guild_id: int, channel_id: int) -> _Place:
        if guild := self._bot.get_guild(guild_id):
            return await self._place_in(guild, channel_id)
        if (place := self._fetched.get(channel_id)) is None:
            guild = await fetch_guild(self._bot, guild_id, Urgency.AWAITED)
            place = self._fetched[channel_id] = await self._place_in(guild, channel_id)
        return place

    async def _place_in(self, guild: discord.Guild, channel_id: int) -> _Place:
        if not (found := guild.get_channel_or_thread(channel_id)):
            async with self._bot.limiter.turn(guild.id, Urgency.AWAITED):
                found = await guild.fetch_channel(channel_id)
        if not isinstance(found, discord.Thread):
            return found, None
        return (await self._place_in(guild, found.parent_id))[0], found
