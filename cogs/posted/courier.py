"""Reaches a post's message through its channel where that is allowed, or else by a token."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.failures import unless_refused
from bot.gateway.limiter import Urgency
from bot.model.clock import MINUTE, SECOND
from bot.model.posts import Post, PostKey
from bot.text.language import Language
from cogs.common import channel
from cogs.common.controls import Control
from cogs.common.reply import Edit
from cogs.common.screen import Screen

TOKEN_LIFE = 14 * MINUTE
"""Discord allows 15, and the rest leaves time to sign off."""
REFUSAL_SECONDS = 600
"""A channel that refuses a request which its permissions allow is left alone for this long."""
_MESSAGES_SEARCHED = 500


class Token(NamedTuple):
    """An interaction's token can edit a message that the channel cannot reach, as a private one."""

    edit: Edit
    message_id: int
    issued_at: int
    say: Language

    @property
    def is_alive(self) -> bool:
        return now() < self.issued_at + TOKEN_LIFE

    async def show(self, bot: SolitaireBot, screen: Screen) -> None:
        await screen.deliver(bot, self.say, lambda draft: self.edit(**draft.for_editing()))


class Courier:
    def __init__(self, bot: SolitaireBot) -> None:
        self.bot = bot
        self.tokens: LRUCache[PostKey, Token] = LRUCache(2000)
        self._refusing: TTLCache[int | None, None] = TTLCache(5000, REFUSAL_SECONDS)

    def in_open_channel(self, post: Post) -> bool:
        if not (post.message_id and post.guild_id):
            return False
        if not self.bot.serves(post.guild_id):
            return True  # Only another process's shard could tell.
        can_view = channel.can_view(self.bot, post.guild_id, post.channel_id)
        return can_view and post.channel_id not in self._refusing

    def can_reach(self, post: Post) -> bool:
        return self.token_for(post) is not None or self.in_open_channel(post)

    def may_try(self, post: Post) -> bool:
        """A channel that the bot does not know may be a thread that has archived."""
        is_there = post.channel_id and self.bot.is_member_of(post.guild_id)
        return self.can_reach(post) or bool(is_there and not self.is_barred(post))

    def is_barred(self, post: Post) -> bool:
        """The bot lacks a permission that it may get back, so the post stays due."""
        if self.can_reach(post) or (allowed := self._permissions(post)) is None:
            return False
        if post.channel_id in self._refusing or not allowed.view_channel:
            return True
        return not (post.message_id or self.may_post(post))

    def may_post(self, post: Post) -> bool:
        if self._permissions(post) is None:
            return bool(post.channel_id) and self.bot.is_member_of(post.guild_id)
        return channel.may_post_in(self.bot, post.guild_id, post.channel_id or 0)

    def note_refusal(self, post: Post) -> None:
        self._refusing[post.channel_id] = None

    def token_for(self, post: Post) -> Token | None:
        token = self.tokens.get(post.key)
        return token if token and token.message_id == post.message_id and token.is_alive else None

    async def edit(self, post: Post, screen: Screen, urgency: Urgency) -> None:
        if (token := self.token_for(post)) and not self.in_open_channel(post):
            await token.show(self.bot, screen)
        else:
            await channel.edit(self.bot, post, screen, urgency)

    async def look_for(self, post: Post) -> None:
        """Raise what an edit would, if the message has been deleted."""
        if (allowed := self._permissions(post)) and allowed.read_message_history:
            async with self.bot.limiter.turn(post.guild_id, Urgency.TIDYING):
                await channel.message_of(self.bot, post).fetch()

    async def delete(self, post: Post, urgency: Urgency) -> None:
        if post.message_id and self.may_try(post):
            async with self.bot.limiter.turn(post.guild_id, urgency):
                with suppress(discord.NotFound):
                    await channel.message_of(self.bot, post).delete()

    async def find_claimed(self, post: Post, urgency: Urgency) -> int | None:
        """Find a message that arrived just before its sender died. A control has the post's id."""
        allowed = self._permissions(post)
        if not post.claimed_at or (allowed and not allowed.read_message_history):
            return None
        place = channel.place_of(self.bot, post)
        after = datetime.fromtimestamp(post.claimed_at // SECOND - 2, UTC)
        with unless_refused():
            async with self.bot.limiter.turn(post.guild_id, urgency):
                async for message in place.history(after=after, limit=_MESSAGES_SEARCHED):
                    is_new = message.author == self.bot.user and message.id != post.message_id
                    if is_new and post.id in _subjects_of(message):
                        return message.id
        return None

    def _permissions(self, post: Post) -> discord.Permissions | None:
        return channel.permissions_in(self.bot, post.guild_id, post.channel_id)


def _subjects_of(message: discord.Message) -> Iterator[int]:
    for item in discord.ui.LayoutView.from_message(message).walk_children():
        with suppress(ValueError):
            yield Control.parse(getattr(item, "custom_id", None) or "").subject
