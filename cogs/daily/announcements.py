"""Posts each day's podium and each week's crowning once, and keeps what it has posted true."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import partial

import discord

from bot.gateway.client import SolitaireBot
from bot.gateway.outbox import Job
from bot.model.clock import DAY, SECOND
from bot.model.contests import Daily
from bot.model.league import WEEK_DAYS
from bot.model.posts import Post, Span
from cogs.common import channel
from cogs.common.background import edit_if_allowed, now, submit_by_server, unless_refused
from cogs.common.screen import Screen
from cogs.daily.crown import move_crown, settle_week
from cogs.daily.screens import crowning_screen, play_daily_button, podium_screen


class Announcements:
    def __init__(self, bot: SolitaireBot) -> None:
        self.bot = bot
        self._services = bot.services

    async def send_due(self) -> None:
        """A server's jobs go in order, so that Sunday's podium comes before the crowning."""
        posts, jobs = self._services.posts, defaultdict[int, list[Job]](list)
        for daily in await self._services.dailies.close_days(now()):
            jobs[daily.guild_id].append(partial(self._post_podium, daily))
        for week in await posts.ended_weeks(now()):
            jobs[week.guild_id].append(partial(self._crown, week))
        for post in reversed(await posts.outdated()):
            jobs[post.guild_id].append(partial(self._redraw, post))
        submit_by_server(self.bot, "announcements", jobs)

    async def _post_podium(self, daily: Daily) -> None:
        if due := await self._services.dailies.claim_post(daily, now()):
            post = Post(Span.DAY, daily.id, daily.guild_id, daily.day, due.channel_id, None, 0)
            screen = podium_screen(due.board.view(daily.ends_at))
            await self._post_once(post, screen, daily.ends_at if due.is_retry else None)

    async def _crown(self, week: Post) -> None:
        services, guild_id = self._services, week.guild_id
        if (last_claim := await services.posts.claim(week, now())) is None:
            return
        table = await settle_week(self.bot, guild_id, week.day)
        await move_crown(self.bot, guild_id)
        if table.rows and now() < table.ends_at + WEEK_DAYS * DAY:
            server = await services.servers.settings(guild_id)
            week = week._replace(channel_id=server.daily_channel_id)
        screen = crowning_screen(table, week.id)
        await self._post_once(week, screen, table.ends_at if last_claim else None)

    async def _post_once(self, post: Post, screen: Screen, tried_since: int | None) -> None:
        """An earlier attempt may have got through just before its process died."""
        message_id = None
        if channel_id := post.channel_id:
            if tried_since:
                message_id = await self._find(channel_id, post.id, tried_since)
            with unless_refused():
                message_id = message_id or await channel.post(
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
        services, guild_id = self._services, post.guild_id
        if post.span is Span.WEEK:
            screen = crowning_screen(await settle_week(self.bot, guild_id, post.day), post.id)
            await move_crown(self.bot, guild_id)
        else:
            board = await services.dailies.board_in(guild_id, post.day)
            screen = podium_screen(board.view(now()))
        if post.channel_id and post.message_id:
            await edit_if_allowed(self.bot, guild_id, post.channel_id, post.message_id, screen)
        await services.posts.mark_redrawn(post)
