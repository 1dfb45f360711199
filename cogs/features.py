"""The bot loads this extension, which finds every feature and puts its commands in a group."""

import logging
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

import cogs
from bot.gateway.client import SolitaireBot
from cogs.common.feature import Feature
from cogs.common.reply import Interaction, Reply, Undelivered
from cogs.router import Router
from engine.message import _

log = logging.getLogger(__name__)

for _module in walk_packages(cogs.__path__, "cogs."):
    import_module(_module.name)


async def _on_unreadable(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    log.warning("A command could not be read: %s", error)
    words = _("I couldn't read that command. Reload Discord, and check its options.")
    with suppress(Undelivered):
        await Reply(interaction).tell(words)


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
    # Subclasses come in the order of their making, so each follows the features that it imports.
    features = [feature(bot) for feature in Feature.__subclasses__()]
    for feature in features:
        await bot.add_cog(feature)
        # discord.py puts a Cog's commands at the top level, and here many Cogs share a group.
        for command in feature.get_app_commands():
            bot.tree.remove_command(command.name)
            (manage if feature.for_admins else solitaire).add_command(command)
    bot.tree.add_command(solitaire)
    bot.tree.add_command(manage)
    bot.tree.error(_on_unreadable)
    await bot.add_cog(Router(features))
