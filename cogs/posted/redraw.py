"""Brings one post's message up to date, whatever has become of it."""

import asyncio
from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.gateway.clock import now
from bot.gateway.failures import unless_refused
from bot.gateway.limiter import Urgency
from bot.gateway.resending import Withdrawn
from bot.model.clock import SECOND, time_of
from bot.model.posts import Ledger, Post
from cogs.common import channel
from cogs.common.reply import THREAD_ARCHIVED, THREAD_LOCKED, UNKNOWN_MESSAGE
from cogs.posted.courier import Courier
from cogs.posted.showing import Showing

CLAIM_TIME = 30 * SECOND
"""Whoever claims a post has this long to send its message, before another try may be made."""
_FILMED = "+film"


class Redraw:
    def __init__(self, courier: Courier, ledger: Ledger, post: Post, showing: Showing) -> None:
        self._courier, self._ledger, self._post, self._showing = courier, ledger, post, showing
        self._is_live = now() < showing.live_until
        self._urgency = showing.urgency if self._is_live else Urgency.TIDYING

    async def run(self, filming: asyncio.Lock) -> Post:
        """Return the post, which then says where its message is and what that shows."""
        courier, showing = self._courier, self._showing
        say = await channel.language_of(courier.bot, self._post.guild_id)
        digest, age = showing.screen.digest(say.code), now() - time_of(self._post.message_id or 0)
        is_filmed = showing.film is not None and self._post.shown == digest + _FILMED
        is_shown = is_filmed or self._post.shown == digest
        is_too_old = showing.max_age and age > showing.max_age and courier.may_post(self._post)
        if is_too_old or not self._post.message_id:
            await self._send_anew()
        elif not is_shown or showing.is_awaited:
            await self._mend(only_look=is_shown)
        post = self._post
        wants_film = post.message_id and not is_filmed and channel.may_attach_to(courier.bot, post)
        if showing.film and wants_film:
            with suppress(Refusal):  # The workers are busy, and the result keeps its button.
                async with filming:
                    filmed = await showing.film(say)
                await courier.edit(post, filmed, self._urgency)
                is_filmed = True
        return post._replace(shown=digest + _FILMED if is_filmed else digest)

    async def _mend(self, *, only_look: bool) -> None:
        try:
            if only_look:
                await self._courier.look_for(self._post)
            else:
                await self._courier.edit(self._post, self._showing.screen, self._urgency)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                await self._send_anew(is_deleted=True)
            elif error.code not in (THREAD_ARCHIVED, THREAD_LOCKED):
                raise
            elif self._showing.is_remnant:  # There a message can be deleted, but not edited.
                await self._courier.delete(self._post, self._urgency)
            else:
                self._is_live = True  # What it shows is untrue, and a new message wakes the thread.
                await self._send_anew()

    async def _send_anew(self, *, is_deleted: bool = False) -> None:
        old, courier, screen = self._post, self._courier, self._showing.screen
        is_spent = self._showing.is_sent_once and (old.message_id or old.shown)
        if message_id := await courier.find_claimed(old, self._urgency):
            await courier.edit(old._replace(message_id=message_id), screen, self._urgency)
        elif self._is_live and courier.may_post(old) and not is_spent:
            if not await self._ledger.claim(old, now()):
                raise Withdrawn("Another process is sending it.")
            screen = screen._replace(notifies=(), silent=True) if old.message_id else screen
            message_id = await channel.send(courier.bot, old, screen, self._urgency)
        elif old.message_id and not is_deleted:
            return
        self._post = old._replace(message_id=message_id, claimed_at=None)
        await self._ledger.note_message(self._post)
        if not is_deleted:
            with unless_refused():
                await courier.delete(old, self._urgency)
