"""Asks Discord about one member. Being told who leaves would need a privileged intent."""

import discord

from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.limiter import Urgency

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def fetch_member(
    bot: SolitaireBot, guild_id: int, user_id: int, urgency: Urgency
) -> discord.Member | None:
    """Return None if they have left the server, whose boards then drop them."""
    return await member_in(bot, await fetch_guild(bot, guild_id, urgency), user_id, urgency)


async def fetch_guild(bot: SolitaireBot, guild_id: int, urgency: Urgency) -> discord.Guild:
    if guild := bot.get_guild(guild_id):
        return guild
    async with bot.limiter.turn(guild_id, urgency):
        return await bot.fetch_guild(guild_id, with_counts=False)


async def member_in(
    bot: SolitaireBot, guild: discord.Guild, user_id: int, urgency: Urgency
) -> discord.Member | None:
    try:
        async with bot.limiter.turn(guild.id, urgency):
            return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            raise
    await bot.services.moderation.note_left(guild.id, user_id, now())
    return None
