"""`/skip`, which only the demo has: nobody waits a week to see how the league ends."""

from collections.abc import Callable
from typing import TypeAlias

import discord
from discord import app_commands

from bot.gateway.client import SolitaireBot
from bot.model.clock import DAY, SECOND, date_of, time_of
from bot.model.league import WEEK_DAYS, monday_of

Interaction: TypeAlias = discord.Interaction[SolitaireBot]


def skip_commands(advance: Callable[[float], object]) -> app_commands.Group:
    """`advance` moves the simulated clock on by some seconds."""
    skip = app_commands.Group(name="skip", description="Demo only: move the clock on")

    async def skip_to(interaction: Interaction, after: Callable[[int], int]) -> None:
        bot, now = interaction.client, time_of(interaction.id)
        day = after(now // DAY)
        await interaction.response.send_message(f"⏩ It is now {date_of(day):%A %d %B}.")
        # A routine that ran on would make up for every round that it had missed.
        for routine in bot.routines.values():
            routine.restart()
        advance((day * DAY - now) / SECOND + 1)

    @skip.command(description="Demo only: end today's daily")
    async def day(interaction: Interaction) -> None:
        await skip_to(interaction, lambda today: today + 1)

    @skip.command(description="Demo only: end the league's week")
    async def week(interaction: Interaction) -> None:
        await skip_to(interaction, lambda today: monday_of(today) + WEEK_DAYS)

    return skip
