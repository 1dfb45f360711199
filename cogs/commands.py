"""The slash commands, gathered into their two groups."""

import logging

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from cogs.handlers import FOR_ADMINS, FOR_PLAYERS
from cogs.kit.dispatch import answer
from cogs.kit.reply import Interaction, Reply
from engine.message import _

log = logging.getLogger(__name__)


async def _on_unreadable(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For commands that fail before they reach their handler."""
    log.warning("A command could not be read: %s", error)

    async def refuse(reply: Reply) -> None:
        raise Refusal(_("I couldn't read that command. Reload Discord, and check its options."))

    await answer(interaction, refuse)


async def setup(bot: SolitaireBot) -> None:
    solitaire = app_commands.Group(
        name="solitaire",
        description=_("Play solitaire"),
        allowed_installs=AppInstallationType(guild=True, user=True),
        allowed_contexts=AppCommandContext(guild=True, dm_channel=True, private_channel=True),
    )
    manage = app_commands.Group(
        name="solitaire-admin",
        description=_("Look after this server's solitaire"),
        allowed_installs=AppInstallationType(guild=True, user=False),
        allowed_contexts=AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )
    for group, features in ((solitaire, FOR_PLAYERS), (manage, FOR_ADMINS)):
        for feature in features:
            for command in feature.COMMANDS:
                group.add_command(command)
        bot.tree.add_command(group)
    bot.tree.error(_on_unreadable)
