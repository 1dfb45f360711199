"""The admin commands share this check of permission, and the log."""

import logging
from functools import partial

from bot.errors import Refusal
from bot.gateway.limiter import Urgency
from bot.model.posts import Post
from cogs.common import channel
from cogs.common.markup import escaped, lines, mention, small
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from engine.message import _

log = logging.getLogger(__name__)


def managed_server(reply: Reply) -> int:
    """The bot checks too, because a server can override a command's default permissions."""
    if reply.request.guild_id is None or not reply.interaction.permissions.manage_guild:
        raise Refusal(_("That needs the Manage Server permission."))
    return reply.request.guild_id


async def log_action(reply: Reply, what: str, reason: str | None = None) -> None:
    """Write to the server's log channel, if it has one, and to the host's log."""
    bot, request, guild_id = reply.bot, reply.request, managed_server(reply)
    log.info("In server %s, by admin %s: %s Reason: %r", guild_id, request.user_id, what, reason)
    if not (channel_id := (await reply.server()).log_channel_id):
        return
    why = reason and _("Reason: {reason}", reason=escaped(reason))
    entry = Screen(lines(what, why, small(_("By {name}", name=mention(request.user_id)))))
    post = Post("log", request.id, guild_id, channel_id)
    bot.outbox.submit(post.key, partial(channel.send, bot, post, entry, Urgency.DUE))
