"""A match of either kind is loaded, locked and filmed in the same way."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, TypeVar

from bot.contests.match.model import Match
from bot.errors import Refusal
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.request import Request
from bot.services.contest import Contest
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game
from bot.services.limits import Limits
from bot.services.reviews import POST_FILM_BYTES
from bot.storage import games, history, posts
from bot.storage.database import Database, Reader, Transaction
from bot.storage.rows import Rows
from bot.workers.pool import Workers
from engine.deals import Deal
from engine.message import Say, _
from engine.moves import Line
from render.replay import MAX_RACERS, race_gif

FILM_SECONDS = 20


MatchT = TypeVar("MatchT", bound=Match)


class Matches(Contest, Generic[MatchT]):
    rows: Rows[MatchT]
    post_kind: ClassVar[str]
    """A match's post has the match's id, and is about it."""
    gone: ClassVar[str]

    def __init__(
        self, database: Database, pool: DealPool, workers: Workers, limits: Limits
    ) -> None:
        super().__init__(database)
        self._pool, self._workers, self._limits = pool, workers, limits

    async def film(self, match_id: int, names: Mapping[int, str], say: Say) -> bytes:
        """Draw the leading games side by side, as far as the end of their match."""
        played = await games.contest_games(self._database, match_id)
        if not (placed := [game for game in played if game.is_placed][:MAX_RACERS]):
            raise Refusal(_("Only a finished race with a card scored has a replay."))
        rules = placed[0].rules
        start = (await history.deal_of(self._database, placed[0])).start(rules)
        runs = [(names.get(game.player_id, ""), await self._line_in_time(game)) for game in placed]
        job = partial(race_gif, rules, start, runs, POST_FILM_BYTES, say=say)
        return await self._workers.run(job, FILM_SECONDS)

    async def load(self, match_id: int, reader: Reader | None = None) -> MatchT:
        if match := await self.rows.first(reader or self._database, "id = ?", match_id):
            return match
        raise Refusal(self.gone)

    @asynccontextmanager
    async def _changing(self, match_id: int) -> AsyncIterator[tuple[Transaction, MatchT]]:
        """Nobody else changes the match until the block ends, and then its post is redrawn."""
        async with self._database.transaction() as transaction:
            await self.rows.lock(transaction, match_id)
            match = await self.load(match_id, transaction)
            yield transaction, match
            await posts.outdate_about(transaction, self.post_kind, match.guild_id, match_id)

    def _sealed_game(self, match: Match, request: Request, deal: Deal) -> Game:
        game = fresh_game(request, match.rules, deal, self.kinds[0], match.id)
        return replace(game, sealed_until=match.deadline)

    async def _line_in_time(self, game: Game) -> Line:
        clicks = await history.timeline_of(self._database, game.id)
        in_time = (click for click in clicks if (click.at or 0) <= game.sealed_until)
        return tuple(move for click in in_time for move in click.line)


async def add_answer(transaction: Transaction, kind: str, match: Match, request: Request) -> None:
    """Add a post that the answer to this request will send, or the keeper if that is lost."""
    post = Post(kind, match.id, match.guild_id, request.channel_id, about=match.id)
    await posts.add(transaction, post._replace(claimed_at=request.at))
