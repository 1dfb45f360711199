"""Brings one post's message up to date, whatever has become of it."""

import discord

from bot.gateway.clock import now
from bot.gateway.failures import unless_refused
from bot.gateway.limiter import Urgency
from bot.model.clock import SECOND, time_of
from bot.model.posts import Ledger, Post
from cogs.common import channel
from cogs.common.reply import THREAD_ARCHIVED, THREAD_LOCKED, UNKNOWN_MESSAGE
from cogs.common.screen import Screen
from cogs.posted.courier import Courier
from cogs.posted.showing import Film, Showing

CLAIM_TIME = 30 * SECOND
"""Whoever claims a post has this long to send its message, before another try may be made."""
_FILMED = "+film"


class NotYet(Exception):
    """Its message is someone else's to send, or may not be sent just now. It stays due."""


class Redraw:
    """After `run`, `post` says where the message is and what it shows."""

    def __init__(self, courier: Courier, ledger: Ledger, post: Post, showing: Showing) -> None:
        self.post = post
        self._courier, self._ledger, self._showing = courier, ledger, showing
        self._is_live = now() < showing.live_until
        self._urgency = showing.urgency if self._is_live else Urgency.TIDYING

    async def run(self, language: str) -> Film | None:
        """Show the screen. Return the film that is still to be attached, if there is one."""
        showing, digest = self._showing, self._showing.screen.digest(language)
        is_shown = self.post.shown in (digest, digest + _FILMED * bool(showing.film))
        if not self.post.message_id or self._is_due_to_move:
            await self._send_anew()
        elif not is_shown or showing.is_awaited:
            await self._mend(only_look=is_shown)
        if not is_shown:
            self.post = self.post._replace(shown=digest)
        if not self.post.message_id or self.post.shown.endswith(_FILMED):
            return None
        return showing.film if channel.may_attach_to(self._courier.bot, self.post) else None

    async def attach(self, filmed: Screen) -> None:
        await self._edit(filmed)
        self.post = self.post._replace(shown=self.post.shown + _FILMED)

    @property
    def _is_due_to_move(self) -> bool:
        max_age, age = self._showing.max_age, now() - time_of(self.post.message_id or 0)
        return bool(max_age and age > max_age and self._courier.may_post(self.post))

    async def _edit(self, screen: Screen) -> None:
        token = self._courier.token_for(self.post)
        await self._courier.edit(self.post, screen, self._urgency, token)

    async def _mend(self, *, only_look: bool) -> None:
        try:
            if only_look:
                await self._courier.look_for(self.post, Urgency.TIDYING)
            else:
                await self._edit(self._showing.screen)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                await self._send_anew(is_deleted=True)
            elif error.code not in (THREAD_ARCHIVED, THREAD_LOCKED):
                raise
            elif self._showing.is_remnant:  # There a message can be deleted, but not edited.
                await self._courier.delete(self.post, self._urgency)
            else:
                self._is_live = True  # What it shows is untrue, and a new message wakes the thread.
                await self._send_anew()

    async def _send_anew(self, *, is_deleted: bool = False) -> None:
        old, courier, screen = self.post, self._courier, self._showing.screen
        is_spent = self._showing.is_sent_once and (old.message_id or old.shown)
        message_id = await courier.find_claimed(old, self._urgency)
        if message_id:
            found = old._replace(message_id=message_id)
            await courier.edit(found, screen, self._urgency, None)
        elif self._is_live and courier.may_post(old) and not is_spent:
            if not await self._ledger.claim(old, now()):
                raise NotYet
            screen = screen._replace(notifies=(), silent=True) if old.message_id else screen
            message_id = await channel.send(courier.bot, old, screen, self._urgency)
        elif old.message_id and not is_deleted:
            return
        self.post = old._replace(message_id=message_id, claimed_at=None)
        await self._ledger.note_message(self.post)
        if not is_deleted:
            with unless_refused():
                await courier.delete(old, self._urgency)
