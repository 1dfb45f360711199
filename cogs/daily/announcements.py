"""Says what the day's post and the week's crowning show, and lets a member bring the post."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.contests.daily.model import DAY_POST, PODIUM
from bot.contests.daily.points import CROWNING
from bot.gateway.clock import now
from bot.gateway.limiter import Urgency
from bot.model.clock import DAY, SECOND, WEEK_DAYS
from bot.model.posts import Post
from bot.model.request import Request
from cogs.common import channel
from cogs.common.feature import Feature
from cogs.daily.crown import move_crown, settle_week
from cogs.daily.league_screens import crowning_screen
from cogs.daily.post_screen import today_screen
from cogs.daily.screens import podium_screen
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing

ExtraLine: TypeAlias = Callable[[int], Awaitable[str | None]]
"""Given a server's id, this returns a line that another feature has for its post of the day."""

EDIT_PAUSE = 15 * SECOND
"""A day's post is edited at most this often, however many finish."""
ROUND_SECONDS = 15
HEAD_START_SECONDS = 0.7


class Announcements(Feature):
    async def cog_load(self) -> None:
        self.extra_lines: list[ExtraLine] = []
        """Other features add theirs here, and call `DayPosts.outdate` when one changes."""
        self.every(ROUND_SECONDS, self.begin_days)
        shown = {DAY_POST: self._show_day, PODIUM: self._show_day, CROWNING: self._show_week}
        Keeper.of(self.bot).kept.update(shown)

    async def begin_days(self) -> None:
        services, at = self.services, now()
        await services.dailies.stock_ahead(at)
        await services.dailies.forget_tries(at)
        if await services.day_posts.begin_days(at) | await services.league.end_weeks(at):
            await Keeper.of(self.bot).sweep()

    async def open_day(self, request: Request) -> None:
        """Make today's post if it is still to come. It gets a moment to land above the answer."""
        if (guild_id := request.guild_id) is None:
            return
        server = await self.services.servers.settings(guild_id)
        setup = await self.services.daily_setup.of(guild_id)
        channel_id = setup.channel_id or request.channel_id
        is_welcome = setup.posts and (setup.channel_id or server.allows_public(request))
        if not (is_welcome and channel.may_post_in(self.bot, guild_id, channel_id)):
            return
        if post := await self.services.day_posts.open_day(guild_id, channel_id, request.at):
            await Keeper.of(self.bot).hurry(post, HEAD_START_SECONDS)

    async def _show_day(self, post: Post) -> Showing:
        """Once its day is over, a post shrinks to that day's final results."""
        services, guild_id, day, at = self.services, post.guild_id, post.about, now()
        server = await services.servers.settings(guild_id)
        if at >= (ends_at := server.timetable.end_of(day)):
            return Showing(podium_screen(await services.dailies.board(guild_id, day, at), post.id))
        today = await services.day_posts.today(guild_id, day, at)
        screen = today_screen(today, post.id, [await line(guild_id) for line in self.extra_lines])
        is_wanted = (await services.daily_setup.of(guild_id)).posts
        live_until = ends_at if is_wanted or post.message_id else 0
        return Showing(
            screen, live_until, Urgency.DUE, pause=EDIT_PAUSE, is_sent_once=not is_wanted
        )

    async def _show_week(self, post: Post) -> Showing:
        """The role follows the result, even where there is no channel to tell."""
        table = await settle_week(self.bot, post.guild_id, post.about)
        await move_crown(self.bot, post.guild_id)
        live_until = table.ends_at + WEEK_DAYS * DAY if table.rows and post.channel_id else 0
        return Showing(crowning_screen(table, post.id), live_until, Urgency.DUE)
