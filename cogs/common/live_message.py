"""Checks what a contest needs of a channel, if its message is to change by itself."""

from bot.errors import Refusal
from cogs.common.channel import permissions_in
from cogs.common.reply import Reply
from engine.message import _


async def require_live_channel(reply: Reply) -> int:
    """Return the server's id."""
    request = reply.request
    if request.guild_id is None or not reply.bot_is_member:
        raise Refusal(_("That has a live message, so it needs a server that I have been added to."))
    allowed = permissions_in(reply.bot, request.guild_id, request.channel_id)
    if allowed is None:
        raise Refusal(
            _("I can't keep a message live in this thread. Mention me here to add me to it.")
        )
    if not allowed.view_channel:
        raise Refusal(_("I need View Channel here to keep a message live."))
    await reply.services.servers.require_public(request)
    return request.guild_id
