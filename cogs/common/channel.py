"""These requests go through the limiter, since no click pays for them, if permissions allow."""

from functools import partial
from typing import TypeVar

import discord
from discord import Thread
from discord.abc import GuildChannel

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.limiter import Urgency
from bot.model.posts import Post
from bot.text.language import Language, language
from cogs.common.draft import Draft
from cogs.common.reply import Reply
from cogs.common.screen import Screen, Send
from engine.message import _

T = TypeVar("T")
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def send(bot: SolitaireBot, post: Post, screen: Screen, urgency: Urgency) -> int:
    """Discord drops a second message with the same nonce, so a retry cannot double it."""
    request = partial(place_of(bot, post).send, nonce=str(post.message_id or post.id))
    sent = await _deliver(bot, post, screen, urgency, lambda draft: request(**draft.for_sending()))
    return sent.id


async def edit(bot: SolitaireBot, post: Post, screen: Screen, urgency: Urgency) -> None:
    message = message_of(bot, post)
    await _deliver(bot, post, screen, urgency, lambda draft: message.edit(**draft.for_editing()))


def place_of(bot: SolitaireBot, post: Post) -> discord.PartialMessageable:
    return bot.get_partial_messageable(post.channel_id or 0)


def message_of(bot: SolitaireBot, post: Post) -> discord.PartialMessage:
    return place_of(bot, post).get_partial_message(post.message_id or 0)


def permissions_of(member: discord.Member, place: GuildChannel | Thread) -> discord.Permissions:
    """A voice channel's chat is out of sight for a member who may not connect to it."""
    allowed = place.permissions_for(member)
    if isinstance(place, discord.VoiceChannel | discord.StageChannel) and not allowed.connect:
        return discord.Permissions.none()
    return allowed


def permissions_in(
    bot: SolitaireBot, guild_id: int | None, channel_id: int | None
) -> discord.Permissions | None:
    """Return the bot's own, or None for a channel that it does not know, as an archived thread."""
    guild = bot.get_guild(guild_id or 0) if bot.is_member_of(guild_id) else None
    place = guild and guild.get_channel_or_thread(channel_id or 0)
    if not (guild and place and guild.me) or (isinstance(place, Thread) and not place.parent):
        return None
    return permissions_of(guild.me, place)


def can_view(bot: SolitaireBot, guild_id: int | None, channel_id: int | None) -> bool:
    allowed = permissions_in(bot, guild_id, channel_id)
    return allowed is not None and allowed.view_channel


def may_attach_to(bot: SolitaireBot, post: Post) -> bool:
    """Discord counts refused requests, so a picture is not tried where it is known not to go."""
    allowed = permissions_in(bot, post.guild_id, post.channel_id)
    return allowed is None or allowed.attach_files


def may_post_in(bot: SolitaireBot, guild_id: int, channel_id: int) -> bool:
    if not (allowed := permissions_in(bot, guild_id, channel_id)):
        return False
    in_thread = isinstance(bot.get_channel(channel_id), Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_send


async def language_of(bot: SolitaireBot, guild_id: int) -> Language:
    server, guild = await bot.services.servers.settings(guild_id), bot.get_guild(guild_id)
    return language(server.language or (guild.preferred_locale.value if guild else None))


async def _deliver(
    bot: SolitaireBot, post: Post, screen: Screen, urgency: Urgency, request: Send[T]
) -> T:
    async def send_in_turn(draft: Draft) -> T:
        async with bot.limiter.turn(post.guild_id, urgency):
            return await request(draft)

    say = await language_of(bot, post.guild_id)
    return await screen.deliver(bot, say, send_in_turn, may_attach_to(bot, post))


async def fetch_guild(bot: SolitaireBot, guild_id: int, urgency: Urgency) -> discord.Guild:
    if guild := bot.get_guild(guild_id):
        return guild
    async with bot.limiter.turn(guild_id, urgency):
        return await bot.fetch_guild(guild_id, with_counts=False)


async def fetch_member(
    bot: SolitaireBot, guild: discord.Guild, user_id: int, urgency: Urgency
) -> discord.Member | None:
    """Return None if they have left. Being told who leaves would need a privileged intent."""
    try:
        async with bot.limiter.turn(guild.id, urgency):
            return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            raise
    await bot.services.moderation.note_left(guild.id, user_id, now())
    return None


async def require_live_channel(reply: Reply) -> int:
    """Return the server's id, if a contest's message can change by itself in this channel."""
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
