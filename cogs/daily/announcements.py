"""Posts each day's post and each week's crowning once, and keeps what it has posted true."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TypeAlias

import discord

from bot.gateway.client import SolitaireBot
from bot.model.clock import DAY, SECOND, time_of
from bot.model.league import WEEK_DAYS
from bot.model.posts import Post, Span
from bot.model.request import Request
from cogs.common import channel
from cogs.common.background import edit_if_allowed, now, unless_refused
from cogs.common.screen import Screen
from cogs.daily.crown import MOST_REQUESTS, move_crown, settle_week
from cogs.daily.league_screens import crowning_screen
from cogs.daily.pacer import Errand
from cogs.daily.post_screen import today_screen
from cogs.daily.screens import play_daily_button, podium_screen

ExtraLine: TypeAlias = Callable[[int], Awaitable[str | None]]
"""Given a server's id, a line that another feature has for its post of the day."""

EDITS_A_ROUND = 4
"""In one server. A member who deletes a year of results must not use up a channel's edits."""
HEAD_START_SECONDS = 0.7


class Announcements:
    def __init__(self, bot: SolitaireBot, extra_lines: Sequence[ExtraLine]) -> None:
        self.bot = bot
        self._services = bot.services
        self._extra_lines = extra_lines

    def to_post(self, posts: Iterable[Post]) -> Iterator[Errand]:
        for post in posts:
            yield _errand(post, self._crown if post.span is Span.WEEK else self._post_day)

    def to_redraw(self, posts: Iterable[Post]) -> Iterator[Errand]:
        edits: Counter[int] = Counter()
        for post in posts:
            edits[post.guild_id] += 1
            if edits[post.guild_id] <= EDITS_A_ROUND:
                yield _errand(post, self._redraw)

    async def open_day(self, request: Request) -> None:
        """Make today's post if it is still to come. It gets a moment to land above the answer."""
        if (guild_id := request.guild_id) is None:
            return
        server = await self._services.servers.settings(guild_id)
        channel_id = server.daily_channel_id or request.channel_id
        is_welcome = server.daily_channel_id or server.allows_public(request)
        if not (server.daily_posts and is_welcome and self._may_post(guild_id, channel_id)):
            return
        post = await self._services.day_posts.open_day(guild_id, channel_id, request.at)
        # A job of the pacer's must not be replaced: the round would wait for ever for it to start.
        if post and not self.bot.outbox.is_busy((post.span, post.id)):
            posted = asyncio.Event()

            async def post_now() -> None:
                await self._post_day(post)
                posted.set()

            self.bot.outbox.submit((post.span, post.id), post_now)
            with suppress(TimeoutError):
                await asyncio.wait_for(posted.wait(), HEAD_START_SECONDS)

    def _may_post(self, guild_id: int, channel_id: int) -> bool:
        if not (allowed := channel.permissions_in(self.bot, guild_id, channel_id)):
            return False
        in_thread = isinstance(self.bot.get_channel(channel_id), discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        return allowed.view_channel and may_send

    async def _post_day(self, post: Post) -> None:
        if (last_claim := await self._services.posts.claim(post, now())) is None:
            return
        server = await self._services.servers.settings(post.guild_id)
        is_wanted = server.daily_posts and now() < server.timetable.end_of(post.day)
        screen = await self._day_screen(post) if is_wanted else None
        await self._post_once(post, screen, time_of(post.id) if last_claim else None)

    async def _crown(self, week: Post) -> None:
        services, guild_id = self._services, week.guild_id
        if (last_claim := await services.posts.claim(week, now())) is None:
            return
        table = await settle_week(self.bot, guild_id, week.day)
        await move_crown(self.bot, guild_id)
        week = week._replace(
            channel_id=(await services.servers.settings(guild_id)).daily_channel_id
        )
        is_news = table.rows and now() < table.ends_at + WEEK_DAYS * DAY
        screen = crowning_screen(table, week.id) if is_news else None
        await self._post_once(week, screen, table.ends_at if last_claim else None)

    async def _post_once(self, post: Post, screen: Screen | None, tried_since: int | None) -> None:
        """An earlier attempt may have got through just before its process died."""
        message_id = None
        if channel_id := post.channel_id:
            if tried_since:
                message_id = await self._find(channel_id, post.id, tried_since)
            if screen and not message_id:
                with unless_refused():
                    message_id = await channel.post(
                        self.bot, post.guild_id, channel_id, screen, nonce=post.id
                    )
        await self._services.posts.mark_posted(post._replace(message_id=message_id))

    async def _find(self, channel_id: int, post_id: int, since: int) -> int | None:
        mark = str(play_daily_button(post_id).control)
        after = datetime.fromtimestamp(since // SECOND - 1, UTC)
        place = self.bot.get_partial_messageable(channel_id)
        with unless_refused():
            async for message in place.history(after=after, limit=500):
                items = discord.ui.LayoutView.from_message(message).walk_children()
                marks = (getattr(item, "custom_id", None) for item in items)
                if message.author == self.bot.user and mark in marks:
                    return message.id
        return None

    async def _redraw(self, post: Post) -> None:
        guild_id = post.guild_id
        if post.span is Span.WEEK:
            screen = crowning_screen(await settle_week(self.bot, guild_id, post.day), post.id)
            await move_crown(self.bot, guild_id)
        else:
            screen = await self._day_screen(post)
        if post.channel_id and post.message_id:
            await edit_if_allowed(self.bot, guild_id, post.channel_id, post.message_id, screen)
        await self._services.posts.mark_redrawn(post)

    async def _day_screen(self, post: Post) -> Screen:
        """Once its day is over, a post shrinks to that day's final results."""
        services, guild_id, at = self._services, post.guild_id, now()
        if at >= (await services.servers.settings(guild_id)).timetable.end_of(post.day):
            return podium_screen(await services.dailies.board(guild_id, post.day, at), post.id)
        today = await services.day_posts.today(guild_id, post.day, at)
        return today_screen(today, post.id, [await line(guild_id) for line in self._extra_lines])


def _errand(post: Post, job: Callable[[Post], Awaitable[None]]) -> Errand:
    requests = 1 + (MOST_REQUESTS if post.span is Span.WEEK else 0)
    return Errand((post.span, post.id), post.guild_id, requests, partial(job, post))
