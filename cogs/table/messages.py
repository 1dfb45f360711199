"""Says what each game's table should show. The keeper does the rest."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.model.clock import DAY, SECOND
from bot.model.game import Game
from bot.model.kinds import Kind
from bot.model.posts import TABLE, Post
from bot.model.terms import NOBODY, Status
from bot.model.view import Extra, TableView
from cogs.common.feature import Feature
from cogs.common.screen import Screen, replay_picture
from cogs.posted.keeper import Keeper
from cogs.posted.showing import Showing
from cogs.table.screen import moved_screen, signed_off_screen, table_screen
from engine.message import Say

NEWS_FOR = DAY
"""A table that was deleted comes back if it changes this soon after a move."""
LIVE_TABLE_PAUSE = SECOND
"""Moves at the live table come too fast for a message to show each one."""


class TableMessages(Feature):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot)
        self.layouts: dict[Kind, Callable[[TableView], Screen]] = {}
        """A feature registers one here if its kind of game does not look like the usual table."""
        self.filmed: set[Kind] = set()
        """A finished game of these kinds has its replay in place of its picture."""
        self.successors: LRUCache[int | None, int] = LRUCache(5000)
        """For each message, this has the game that took it over from another."""

    async def cog_load(self) -> None:
        Keeper.of(self.bot).kept[TABLE] = self._show

    async def showing(
        self, game: Game, at: int, extra: Extra | None = None, *, stale: bool = False
    ) -> Showing:
        table = (await self.services.tables.view(game, at, extra))._replace(stale=stale)
        screen = self.layouts.get(game.kind, table_screen)(table)

        async def film(say: Say) -> Screen:
            gif = await self.services.reviews.film_for_post(game, say)
            return screen._replace(picture=replay_picture(gif, game.kind.name))

        last_news = at if game.is_open and game.player_id == NOBODY else game.updated_at
        is_dropped = game.status is Status.GIVEN_UP and not game.message_id
        return Showing(
            screen,
            live_until=0 if is_dropped else (game.ended_at or last_news) + NEWS_FOR,
            pause=LIVE_TABLE_PAUSE if game.live else 0,
            film=film if game.kind in self.filmed and game.moves and not game.is_open else None,
            moved=partial(moved_screen, table.game),
            last_words=partial(signed_off_screen, table.game),
        )

    async def _show(self, post: Post) -> Showing:
        return await self.showing(await self.services.play.load(post.id), now())
