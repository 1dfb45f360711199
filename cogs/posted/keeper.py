"""Keeps every posted message true, whoever or whatever changed what it shows.

A change is shown as soon as the feed tells of it. The ledgers also know which posts are behind, so
a regular sweep finds what a kill or an outage has left.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice

import discord
from cachetools import LRUCache

from bot.errors import Refusal, StorageUnavailable
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.failures import is_final, note_failure, run_logged
from bot.gateway.limiter import REQUESTS_A_SECOND, Urgency
from bot.gateway.resending import Withdrawn, governed_by
from bot.model.clock import HOUR, MINUTE, time_of
from bot.model.posts import RESYNC, TABLE, Change, Ledger, Post, PostKey
from cogs.common.feature import Feature
from cogs.posted.courier import Courier, Token
from cogs.posted.hold import Hold
from cogs.posted.redraw import CLAIM_TIME, Redraw
from cogs.posted.showing import Showing

log = logging.getLogger(__name__)

SWEEP_SECONDS = 5
JOBS_A_SWEEP = REQUESTS_A_SECOND * SWEEP_SECONDS
"""More would only wait for the limiter, and hold up clicks with their queries."""
JOBS_AT_ONCE = 8
"""The rest of a sweep's jobs start at the limiter's pace, since a rush of them delays clicks."""
OVERLAP_PAUSE_SECONDS = 0.5
"""A correction sent at once would overlap a quick player's next click, and need one itself."""


class Keeper(Feature):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot)
        self.courier = Courier(bot)
        self.kept: dict[str, Callable[[Post], Awaitable[Showing | None]]] = {}
        """A feature adds its kinds of post here. None has a message deleted and forgotten."""
        self._holds: dict[PostKey, Hold] = {}
        self._behind: dict[PostKey, bool] = {}
        """No ledger may know that these are behind. True says that two edits of one overlapped."""
        self._barred: LRUCache[PostKey, Post] = LRUCache(1000)
        """These are behind too, and wait for a permission."""
        self._paused_until: LRUCache[PostKey, int] = LRUCache(10_000)
        self._filming = asyncio.Lock()
        self._started_at = now()

    async def cog_load(self) -> None:
        self._on_unload.callback(self.services.feed.subscribe(self._on_change))
        self.every(SWEEP_SECONDS, self.sweep)

    async def cog_unload(self) -> None:
        await super().cog_unload()
        with suppress(StorageUnavailable):  # The next start then redraws a few more.
            await self.services.table_posts.save()

    def ledger_of(self, key: PostKey) -> Ledger:
        return self.services.table_posts if key.kind == TABLE else self.services.posts

    async def sweep(self) -> None:
        bot, at = self.bot, now()
        self._sign_off_expiring()
        due = [*await self.services.table_posts.due(at), *await self.services.posts.due(at)]
        due += self._barred.values()
        ours = (post.key for post in due if bot.serves(post.guild_id) and self._is_ready(post))
        waiting = (
            key
            for key in chain(self._behind, ours)
            if not (key in self._holds or bot.outbox.is_busy(key))
            and self._paused_until.get(key, 0) <= at
        )
        for number, key in enumerate(islice(waiting, JOBS_A_SWEEP)):
            self._redraw_soon(key, after=max(0, number - JOBS_AT_ONCE) / REQUESTS_A_SECOND)

    async def hurry(self, post: Post, seconds: float) -> None:
        """Begin a post now, and give it a moment to land."""
        self._redraw_soon(post.key)
        await self.bot.outbox.wait_for(post.key, seconds)

    @contextmanager
    def holding(self, key: PostKey) -> Iterator[Hold]:
        """Changes made meanwhile wait, since the block's own send will probably show them."""
        if (hold := self._holds.get(key)) is None:
            hold = self._holds[key] = Hold()
            hold.changes += self.bot.outbox.withdraw(key)
        hold.join()
        try:
            yield hold
        finally:
            hold.holders -= 1
            if not hold.holders:
                del self._holds[key]
                if hold.needs_redraw:
                    self._follow(key, overlapped=hold.sends > 1)

    async def note_answered(self, post: Post, showing: Showing, asked_at: int) -> None:
        """An answer has shown this post, but cannot wait for any film."""
        self._behind.pop(post.key, None)
        if showing.film:
            await self.ledger_of(post.key).note_shown(post._replace(due_at=0))
            self._holds[post.key].changes += 1
        else:
            await self._note_shown(post, showing, asked_at)

    async def _note_shown(self, post: Post, showing: Showing, read_at: int) -> None:
        if showing.pause:
            self._paused_until[post.key] = now() + showing.pause
        due_at = _next_look(post, showing, read_at)
        await self.ledger_of(post.key).note_shown(post._replace(due_at=due_at))

    def _on_change(self, change: Change) -> None:
        key, tokens = PostKey(change.topic, change.subject), self.courier.tokens
        if change == RESYNC:  # The sweep finds the public ones by itself.
            self._behind = dict.fromkeys(tokens, False) | self._behind
        elif hold := self._holds.get(key):
            hold.changes += 1
            hold.remote_changes += not change.local
        elif key.kind in self.kept and (change.local or key in tokens):
            self._follow(key)

    def _follow(self, key: PostKey, *, overlapped: bool = False) -> None:
        """Two sends that overlap can land in either order, so what they show is not known."""
        self._behind[key] = overlapped or self._behind.get(key, False)
        if key not in self._paused_until:
            self._redraw_soon(key, OVERLAP_PAUSE_SECONDS if overlapped else 0)

    def _redraw_soon(self, key: PostKey, after: float = 0) -> None:
        """A failure is only logged. The sweep tries again, so the outbox need not."""
        self.bot.outbox.submit(key, partial(run_logged, partial(self._redraw, key)), after=after)

    def _is_ready(self, post: Post) -> bool:
        """A claim from before this process began has died with its maker."""
        is_claimed = max(self._started_at, now() - CLAIM_TIME + 1) <= (post.claimed_at or 0)
        is_ours = post.message_id or self.bot.serves(post.guild_id)
        return bool(is_ours) and not (is_claimed or self.courier.is_barred(post))

    async def _redraw(self, key: PostKey) -> None:
        with self.holding(key) as hold, hold.sending(), governed_by(hold.while_latest()):
            post = await self.ledger_of(key).load(key)
            if post and not (self.bot.is_ready() or self.bot.get_guild(post.guild_id)):
                return
            if post and self._behind.get(key):
                post = post._replace(shown="", due_at=0)
            if post and post.due_at is not None and post.due_at <= now() and self._is_ready(post):
                try:
                    await self._bring_up_to_date(post)
                except Withdrawn:
                    return
            self._behind.pop(key, None)
            self._barred.pop(key, None)
            if post and self.courier.is_barred(post):
                self._barred[key] = post

    async def _bring_up_to_date(self, post: Post) -> None:
        """What cannot be shown, or what Discord refuses for good, is not tried again."""
        try:
            if not post.message_id or self.courier.may_try(post):
                await self._show(post)
                return
        except Refusal as refusal:  # Its subject has been deleted, or is damaged.
            log.warning("A message was left as it is: %s", refusal)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            note_failure(error)
            if isinstance(error, discord.Forbidden):
                self.courier.note_refusal(post)
                if self.courier.is_barred(post):
                    return
        await self.ledger_of(post.key).note_shown(post._replace(shown="", due_at=None))

    async def _show(self, post: Post) -> None:
        read_at = now()
        if (showing := await self.kept[post.kind](post)) is None:
            await self.courier.delete(post, Urgency.TIDYING)
        else:
            redraw = Redraw(self.courier, self.ledger_of(post.key), post, showing)
            await self._note_shown(await redraw.run(self._filming), showing, read_at)
        if showing is None or showing.is_remnant:
            await self.services.posts.forget(post)

    def _sign_off_expiring(self) -> None:
        for key, token in list(self.courier.tokens.items()):
            if not token.is_alive:
                del self.courier.tokens[key]
                self.bot.outbox.submit(("sign off", key), partial(self._sign_off, key, token))

    async def _sign_off(self, key: PostKey, token: Token) -> None:
        post = await self.ledger_of(key).load(key)
        if post and post.message_id == token.message_id and not self.courier.can_reach(post):
            showing = await self.kept[key.kind](post)
            if showing and showing.last_words and (screen := showing.last_words(token.issued_at)):
                await token.show(self.bot, screen)


def _next_look(post: Post, showing: Showing, at: int) -> int | None:
    """A post that was live when it was read is looked at again, however long its edit took."""
    if at >= showing.live_until:
        return None
    moments = [showing.live_until, showing.changes_at]
    if showing.is_awaited:  # The wait doubles, so that a day's looking costs about 30 requests.
        moments.append(at + min(max(at - time_of(post.message_id or 0), MINUTE), HOUR))
    return min(filter(None, moments))
