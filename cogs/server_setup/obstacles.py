"""Finds what would keep a server's settings from working."""

from collections.abc import Iterator

import discord

from bot.contests.daily.rota import DailySetup
from bot.model.server import Server
from cogs.common import channel
from cogs.common.admin import managed_server
from cogs.common.reply import Reply
from engine.message import _, joined

TO_POST = ("view_channel", "send_messages")
_FOR_THREADS = ("view_channel", "create_public_threads", "send_messages_in_threads")
_PERMISSION_NAMES = {
    "view_channel": _("View Channel"),
    "send_messages": _("Send Messages"),
    "attach_files": _("Attach Files"),
    "create_public_threads": _("Create Public Threads"),
    "send_messages_in_threads": _("Send Messages in Threads"),
}


def why_not_in(reply: Reply, channel_id: int, *needed: str) -> str | None:
    if not reply.bot_is_member:
        return _("My commands are here, but I am not. Add me to the server with the `bot` scope.")
    allowed = channel.permissions_in(reply.bot, reply.request.guild_id, channel_id)
    names = (_PERMISSION_NAMES[name] for name in needed if not getattr(allowed, name, False))
    if not (missing := joined(", ", names)):
        return None
    return _("I need {permissions} in {channel}.", permissions=missing, channel=f"<#{channel_id}>")


def obstacles_to(reply: Reply, server: Server, daily: DailySetup) -> list[str]:
    """It goes by the bot's permissions as they now stand."""
    needs: list[tuple[int | None, tuple[str, ...]]] = [
        *((each, ("view_channel", "attach_files")) for each in server.public_channels),
        (daily.channel_id, TO_POST),
        (server.log_channel_id, TO_POST),
    ]
    if server.threads:
        here = reply.request.parent_channel_id or reply.request.channel_id
        needs += [(each, _FOR_THREADS) for each in server.public_channels or [here]]
    found = [why_not_in(reply, channel_id, *needed) for channel_id, needed in needs if channel_id]
    if daily.league_role_id:
        found.append(_why_no_role(reply, daily.league_role_id))
    return list(filter(None, dict.fromkeys(found)))


def _why_no_role(reply: Reply, role_id: int) -> str | None:
    guild = reply.bot.get_guild(managed_server(reply))
    role = guild and guild.get_role(role_id)
    if not (guild and role and guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return _(
            "To give {role} I need Manage Roles, and a role of my own above it. "
            "It can't be @everyone, or a bot's role.",
            role=f"<@&{role_id}>",
        )
    # A bot's own `mfa_enabled` is that of its owner's account.
    owner_uses_2fa = reply.bot.user and reply.bot.user.mfa_enabled
    if guild.mfa_level is discord.MFALevel.require_2fa and not owner_uses_2fa:
        return _(
            "This server requires two-factor login for moderators, so I can give {role} only "
            "once my host turns that on for their Discord account.",
            role=f"<@&{role_id}>",
        )
    return None


def beyond_the_admin(reply: Reply, role_id: int) -> Iterator[str]:
    """Otherwise an admin could have the bot hand out a role that they could not."""
    member = reply.interaction.user
    if isinstance(member, discord.Member) and member.id != member.guild.owner_id:
        role = member.guild.get_role(role_id)
        if not (role and member.guild_permissions.manage_roles and role < member.top_role):
            yield _("To choose that role you need Manage Roles, and a role of your own above it.")
