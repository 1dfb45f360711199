"""Moving the league's role. Every step can be repeated, so a crash between two loses nothing."""

import discord

from bot.gateway.client import SolitaireBot
from bot.model.league import Crown
from cogs.common.background import now, unless_refused

_REASON = "Solitaire's weekly league"


async def move_crown(bot: SolitaireBot, guild_id: int) -> None:
    """Leave the role with the latest winner, and nobody else that the bot gave it to."""
    league = bot.services.league
    role_id = (await bot.services.servers.settings(guild_id)).league_role_id
    winner_id = await league.champion(guild_id, now())
    due = Crown(guild_id, winner_id, role_id) if winner_id and role_id else None
    if (worn := await league.crown_in(guild_id)) != due:
        if worn:
            await take_back(bot, worn)
        await league.set_crown(guild_id, due)
    if due:
        with unless_refused():
            if member := await _wearer_of(bot, due):
                await member.add_roles(discord.Object(due.role_id), reason=_REASON)


async def take_back(bot: SolitaireBot, crown: Crown) -> None:
    with unless_refused():
        if member := await _wearer_of(bot, crown):
            await member.remove_roles(discord.Object(crown.role_id), reason=_REASON)


async def _wearer_of(bot: SolitaireBot, crown: Crown) -> discord.Member | None:
    guild = bot.get_guild(crown.guild_id) or await bot.fetch_guild(crown.guild_id)
    return await guild.fetch_member(crown.user_id)
