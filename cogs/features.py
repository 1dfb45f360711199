"""The bot loads this extension, which adds every feature and puts its commands in a group."""

import logging

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from cogs.boards.cog import BoardsCog
from cogs.common.feature import answer
from cogs.common.reply import Interaction, Reply
from cogs.crowd.cog import CrowdCog
from cogs.daily.announcements import Announcements
from cogs.daily.cog import DailyCog
from cogs.daily.reminders import ReminderCog
from cogs.deal.cog import DealCog
from cogs.duel.cog import DuelCog
from cogs.home.cog import HomeCog
from cogs.learn.cog import LearnCog
from cogs.live.cog import LiveCog
from cogs.moderation.cog import ModerationCog
from cogs.paste.cog import PasteCog
from cogs.play.cog import PlayCog
from cogs.posted.keeper import Keeper
from cogs.privacy.cog import PrivacyCog
from cogs.puzzle.cog import PuzzleCog
from cogs.race.cog import RaceCog
from cogs.review.cog import ReviewCog
from cogs.router import Router
from cogs.server_setup.cog import ServerSetupCog
from cogs.settings.cog import SettingsCog
from cogs.table.messages import TableMessages
from cogs.watch.cog import WatchCog
from engine.message import _

log = logging.getLogger(__name__)

FEATURES = (
    Keeper,
    TableMessages,
    PlayCog,
    HomeCog,
    DealCog,
    PasteCog,
    DailyCog,
    Announcements,
    ReminderCog,
    PuzzleCog,
    RaceCog,
    DuelCog,
    CrowdCog,
    WatchCog,
    LiveCog,
    ReviewCog,
    BoardsCog,
    LearnCog,
    SettingsCog,
    PrivacyCog,
    ServerSetupCog,
    ModerationCog,
)


async def _on_unreadable(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    log.warning("A command could not be read: %s", error)

    async def refuse() -> None:
        raise Refusal(_("I couldn't read that command. Reload Discord, and check its options."))

    await answer(Reply(interaction), refuse)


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
    features = [feature(bot) for feature in FEATURES]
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
