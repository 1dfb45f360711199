"""Moves the league's role. Every step can be repeated, so a crash between two loses nothing."""

import discord

from bot.contests.daily.points import Crown, LeagueTable
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.failures import unless_refused
from bot.gateway.limiter import Urgency
from cogs.common.channel import fetch_guild, fetch_member

_REASON = "Solitaire's weekly league"


async def settle_week(bot: SolitaireBot, guild_id: int, monday: int) -> LeagueTable:
    """Return a week's final table, once any leader who has left the server is off it."""
    while True:
        table = await bot.services.league.table(guild_id, monday)
        if not (table.champion and await _has_left(bot, guild_id, table.champion)):
            return table


async def move_crown(bot: SolitaireBot, guild_id: int) -> None:
    """Leave the role with the latest winner, and nobody else that the bot gave it to."""
    league = bot.services.league
    due = await league.crown_due(guild_id, now())
    if (old := await league.crown_in(guild_id)) != due:
        if old:
            await set_role(bot, old, worn=False)
        await league.set_crown(guild_id, due)
    if due:
        await set_role(bot, due, worn=True)


async def set_role(bot: SolitaireBot, crown: Crown, *, worn: bool) -> None:
    with unless_refused():
        if member := await _member(bot, crown.guild_id, crown.user_id):
            change = member.add_roles if worn else member.remove_roles
            async with bot.limiter.turn(crown.guild_id, Urgency.DUE):
                await change(discord.Object(crown.role_id), reason=_REASON)


async def _has_left(bot: SolitaireBot, guild_id: int, user_id: int) -> bool:
    """Return False too if Discord will not say."""
    with unless_refused():
        return await _member(bot, guild_id, user_id) is None
    return False


async def _member(bot: SolitaireBot, guild_id: int, user_id: int) -> discord.Member | None:
    guild = await fetch_guild(bot, guild_id, Urgency.DUE)
    return await fetch_member(bot, guild, user_id, Urgency.DUE)
