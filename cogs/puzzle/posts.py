"""Keeps each puzzle's post showing who has solved it."""

from functools import partial

from cachetools import LRUCache

from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from cogs.common import channel
from cogs.common.reply import Reply
from cogs.puzzle.screens import post_screen
from cogs.table.messages import Token


class PuzzlePosts:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot = bot
        self._tokens: LRUCache[tuple[int | None, int], Token] = LRUCache(1000)

    async def reach_through(self, reply: Reply, puzzle_id: int) -> None:
        """Where the bot is no member, only a deferred press on a post can edit it later."""
        await reply.defer()
        request, say = reply.request, await reply.language(private=False)
        token = Token(reply.edit_later, reply.message_id or 0, request.at, say)
        self._tokens[request.guild_id, puzzle_id] = token

    def on_change(self, change: Change) -> None:
        if change.topic in (Topic.FIRST_TRY, Topic.PUZZLE_POST) and change.local:
            self._bot.outbox.submit(change, partial(self._find, change))

    async def _find(self, change: Change) -> None:
        services = self._bot.services
        if change.topic == Topic.PUZZLE_POST:
            post = await services.puzzles.posted_as(change.subject)
        else:
            game = await services.play.load(change.subject)
            post = (game.guild_id, game.contest_id) if game.guild_id and game.contest_id else None
        if post:
            self._bot.outbox.submit(("puzzle", *post), partial(self._redraw, *post))

    async def _redraw(self, guild_id: int, puzzle_id: int) -> None:
        bot, puzzles = self._bot, self._bot.services.puzzles
        if not (place := await puzzles.place_of(guild_id, puzzle_id)):
            return
        screen = post_screen(await puzzles.post_in(guild_id, puzzle_id))
        token = self._tokens.get((guild_id, puzzle_id))
        if token and token.is_alive:
            await token.show(bot, screen)
        elif bot.is_member_of(guild_id) or not bot.serves(guild_id):
            await channel.edit(bot, guild_id, *place, screen)
