"""Moving the league's role. Every step can be repeated, so a crash between two loses nothing."""

import discord

from bot.gateway.client import SolitaireBot
from bot.model.league import Crown, LeagueTable
from cogs.common.background import now, unless_refused
from cogs.common.members import fetch_member, has_left

MOST_REQUESTS = 5
"""To look the winner up, and take the role from one member and give it to another."""
_REASON = "Solitaire's weekly league"


async def settle_week(bot: SolitaireBot, guild_id: int, monday: int) -> LeagueTable:
    """A week's final table, once any leader who has left the server is off it."""
    while True:
        table = await bot.services.league.table(guild_id, monday)
        if not (table.champion and await has_left(bot, guild_id, table.champion)):
            return table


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
            if member := await fetch_member(bot, due.guild_id, due.user_id):
                await member.add_roles(discord.Object(due.role_id), reason=_REASON)


async def take_back(bot: SolitaireBot, crown: Crown) -> None:
    with unless_refused():
        if member := await fetch_member(bot, crown.guild_id, crown.user_id):
            await member.remove_roles(discord.Object(crown.role_id), reason=_REASON)
