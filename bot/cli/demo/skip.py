"""Only the demo has `/skip`, since nobody waits a week to see how the league ends."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeAlias
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.gateway.client import SolitaireBot
from bot.model.clock import SECOND, sunday_of, time_of
from bot.model.server import Timetable

Interaction: TypeAlias = discord.Interaction[SolitaireBot]


def skip_commands(advance: Callable[[float], object]) -> app_commands.Group:
    """`advance` moves the simulated clock on by some seconds."""
    skip = app_commands.Group(name="skip", description="Demo only: move the clock on")

    async def skip_to(interaction: Interaction, when: Callable[[Timetable, int], int]) -> None:
        bot, now = interaction.client, time_of(interaction.id)
        timetable = (await bot.services.servers.settings(interaction.guild_id)).timetable
        then = when(timetable, now)
        there = datetime.fromtimestamp(then // SECOND, ZoneInfo(timetable.zone))
        await interaction.response.send_message(f"⏩ It is now {there:%A %d %B, %H:%M %Z}.")
        await bot.services.dailies.note_running(now, then)  # The time skipped is no outage.
        advance((then - now) / SECOND + 1)
        for routine in bot.routines.values():
            routine.wake()

    @skip.command(description="Demo only: go to the next full hour, when a reminder may be due")
    async def hour(interaction: Interaction) -> None:
        await skip_to(
            interaction, lambda days, now: min(days.next_time(hour, now) for hour in range(24))
        )

    @skip.command(description="Demo only: end today's daily")
    async def day(interaction: Interaction) -> None:
        await skip_to(interaction, lambda days, now: days.end_of(days.day_at(now)))

    @skip.command(description="Demo only: end the league's week")
    async def week(interaction: Interaction) -> None:
        await skip_to(interaction, lambda days, now: days.end_of(sunday_of(days.day_at(now))))

    return skip
