"""`/skip`, which only the demo has: nobody waits a week to see how the league ends."""

from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands

from bot.client import SolitaireBot
from bot.model.clock import DAY, SECOND, date_of, time_of
from bot.model.league import WEEK_DAYS, monday_of


def skip_command(advance: Callable[[float], object]) -> app_commands.Command[Any, ..., None]:
    """`advance` moves the simulated clock on by some seconds."""

    @app_commands.command(description="Demo only: move the clock on")
    @app_commands.describe(to="Tomorrow ends the daily, and Monday the league's week too")
    async def skip(
        interaction: discord.Interaction[SolitaireBot], to: Literal["tomorrow", "Monday"]
    ) -> None:
        bot, now = interaction.client, time_of(interaction.id)
        day = now // DAY + 1 if to == "tomorrow" else monday_of(now // DAY) + WEEK_DAYS
        await interaction.response.send_message(f"⏩ It is now {date_of(day):%A %d %B}.")
        # A routine that ran on would make up for every round that it had missed.
        cogs = [await bot.remove_cog(name) for name in list(bot.cogs)]
        advance((day * DAY - now) / SECOND + 1)
        for cog in filter(None, cogs):
            await bot.add_cog(type(cog)(bot))

    return skip
