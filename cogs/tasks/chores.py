"""Once a minute: post yesterday's podiums, and forget servers that removed the bot."""

from datetime import UTC, datetime
from functools import partial

import discord

from bot.client import SolitaireBot
from bot.model.clock import SECOND
from bot.model.contests import Daily
from bot.outbox import is_final, note_failure
from bot.services.daily import PodiumPost
from cogs.kit import channel
from cogs.screens.contests import day_screen, play_daily_button
from cogs.tasks.routine import Routine, now


class Chores(Routine):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot, seconds=60)
        self._services = bot.services

    async def work(self) -> None:
        await self._note_membership()
        for daily in await self._services.dailies.close_days(now()):
            if self.bot.serves(daily.guild_id):
                self.bot.outbox.submit(("podium", daily.id), partial(self._post_podium, daily))
        await self._services.privacy.erase_departed(now())

    async def _note_membership(self) -> None:
        """By comparison, not by event, so that a removal while the bot was down is seen too."""
        privacy = self._services.privacy
        known = {
            guild_id for guild_id in await privacy.joined_servers() if self.bot.serves(guild_id)
        }
        present = {guild.id for guild in self.bot.guilds}
        await privacy.set_membership(present - known, removed_at=None)
        await privacy.set_membership(known - present, removed_at=now())

    async def _post_podium(self, daily: Daily) -> None:
        post = await self._services.dailies.claim_post(daily, now())
        if post is None:
            return
        try:
            if not (post.is_retry and await self._is_posted(post)):
                screen = day_screen(post.board.view(daily.ends_at))
                await channel.post(
                    self.bot, daily.guild_id, post.channel_id, screen, nonce=daily.id
                )
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            note_failure(error)
        await self._services.dailies.mark_posted(daily)

    async def _is_posted(self, post: PodiumPost) -> bool:
        """An earlier attempt may have got through just before its process died."""
        daily = post.board.daily
        mark = str(play_daily_button(daily.id).control)
        after = datetime.fromtimestamp(daily.ends_at // SECOND - 1, UTC)
        try:
            async for message in self.bot.get_partial_messageable(post.channel_id).history(
                after=after, limit=500
            ):
                items = discord.ui.LayoutView.from_message(message).walk_children()
                if message.author == self.bot.user and any(
                    getattr(item, "custom_id", None) == mark for item in items
                ):
                    return True
        except discord.Forbidden as error:
            note_failure(error)
        return False
