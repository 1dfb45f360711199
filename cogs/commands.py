"""The slash commands, gathered into their two groups."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

from bot.client import SolitaireBot
from bot.errors import Refusal
from cogs.handlers import admin, boards, daily, guide, hindsight, privacy, race, spectate, start
from cogs.kit.answer import answer
from cogs.kit.reply import Interaction, Reply

log = logging.getLogger(__name__)

_FOR_PLAYERS: list[app_commands.Command[Any, ..., None]] = [
    start.new,
    start.resume,
    daily.daily,
    race.race,
    spectate.watch,
    hindsight.replay,
    boards.leaderboard,
    boards.stats,
    guide.rules,
    guide.settings,
    privacy.privacy,
]
_FOR_ADMINS: list[app_commands.Command[Any, ..., None]] = [
    admin.daily,
    admin.strike,
    admin.restore,
    admin.season,
]


async def _on_unreadable(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For commands that fail before they reach their handler."""
    log.warning("A command could not be read: %s", error)

    async def refuse(_: Reply) -> None:
        raise Refusal("I couldn't read that command. Reload Discord, and check its options.")

    await answer(interaction, refuse)


async def setup(bot: SolitaireBot) -> None:
    solitaire = app_commands.Group(
        name="solitaire",
        description="Play solitaire",
        allowed_installs=AppInstallationType(guild=True, user=True),
        allowed_contexts=AppCommandContext(guild=True, dm_channel=True, private_channel=True),
    )
    manage = app_commands.Group(
        name="solitaire-admin",
        description="Look after this server's solitaire",
        allowed_installs=AppInstallationType(guild=True, user=False),
        allowed_contexts=AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for group, commands in ((solitaire, _FOR_PLAYERS), (manage, _FOR_ADMINS)):
        for command in commands:
            group.add_command(command)
        bot.tree.add_command(group)
    bot.tree.error(_on_unreadable)
