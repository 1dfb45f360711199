"""Keeps each puzzle's post showing who has solved it."""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from bot.model.posts import OutdatedPuzzle
from cogs.common import channel
from cogs.common.background import JOBS_A_ROUND, unless_refused
from cogs.common.reply import Reply
from cogs.puzzle.screens import post_screen
from cogs.table.messages import Token


class PuzzlePosts:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot, self._posts = bot, bot.services.posts
        self._tokens: LRUCache[tuple[int | None, int], Token] = LRUCache(1000)

    async def reach_through(self, reply: Reply, puzzle_id: int) -> None:
        """Where the bot is no member, only a deferred press on a post can edit it later."""
        await reply.defer()
        request, say = reply.request, await reply.language(private=False)
        token = Token(reply.edit_later, reply.message_id or 0, request.at, say)
        self._tokens[request.guild_id, puzzle_id] = token

    def on_change(self, change: Change) -> None:
        if change.topic == Topic.PUZZLE_POSTS and change.local:
            self._redraw_soon(change.subject)

    async def catch_up(self) -> None:
        """On what an outage or a restart has left outdated."""
        guild_ids = {post.guild_id for post in await self._posts.outdated_puzzles()}
        for guild_id in filter(self._bot.serves, guild_ids):
            self._redraw_soon(guild_id)

    def _redraw_soon(self, guild_id: int) -> None:
        self._bot.outbox.submit(("puzzles", guild_id), partial(self._redraw_in, guild_id))

    async def _redraw_in(self, guild_id: int) -> None:
        outdated = [p for p in await self._posts.outdated_puzzles() if p.guild_id == guild_id]
        for post in outdated[:JOBS_A_ROUND]:
            with unless_refused(), suppress(Refusal):  # A damaged puzzle must not hold up the rest.
                await self._redraw(post)
            await self._posts.mark_puzzle_redrawn(post)

    async def _redraw(self, post: OutdatedPuzzle) -> None:
        bot, key = self._bot, (post.guild_id, post.puzzle_id)
        screen = post_screen(await bot.services.puzzles.post_in(*key))
        if (token := self._tokens.get(key)) and token.is_alive:
            await token.show(bot, screen)
        elif bot.is_member_of(post.guild_id) or not bot.serves(post.guild_id):
            await channel.edit(bot, post.guild_id, post.channel_id, post.message_id, screen)
