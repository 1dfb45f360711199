"""Asking Discord about one member. Being told who leaves would need a privileged intent."""

import discord

from bot.gateway.client import SolitaireBot
from cogs.common.background import now, unless_refused

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def fetch_member(bot: SolitaireBot, guild_id: int, user_id: int) -> discord.Member | None:
    """None if they have left the server, whose boards then drop them."""
    guild = bot.get_guild(guild_id) or await bot.fetch_guild(guild_id)
    return await member_in(bot, guild, user_id)


async def member_in(bot: SolitaireBot, guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            raise
    await bot.services.moderation.note_left(guild.id, user_id, now())
    return None


async def has_left(bot: SolitaireBot, guild_id: int, user_id: int) -> bool:
    """False too if Discord will not say."""
    with unless_refused():
        return await fetch_member(bot, guild_id, user_id) is None
    return False
