"""This service posts puzzles and begins attempts at them, each of which is a `Game`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.contests.puzzle import store
from bot.contests.puzzle.library import PuzzleLibrary
from bot.contests.puzzle.model import (
    PUZZLE,
    PUZZLE_POST,
    SOLVERS_NAMED,
    Attempt,
    PuzzleBoard,
    PuzzlePost,
    level_after,
    trap_in,
)
from bot.contests.puzzle.turn import PuzzleTurn
from bot.errors import Refusal, Stale
from bot.model.clock import MINUTE, new_id
from bot.model.counting import Streak
from bot.model.game import Game
from bot.model.posts import Post
from bot.model.request import Request
from bot.model.terms import Practice
from bot.model.view import Offer, Options, TableView
from bot.services import lifecycle
from bot.services.contest import Contest
from bot.services.limits import Allowance, Limits
from bot.services.turn import Turn
from bot.storage import games, members, posts, servers
from bot.storage.database import Database
from bot.workers.pool import Workers
from engine.grade import Grade
from engine.message import _
from engine.puzzles.judge import Puzzle, face_up

MAX_OPEN_TRIES = 5


class Puzzles(Contest):
    kinds = (PUZZLE,)

    def __init__(self, database: Database, judges: Workers, limits: Limits) -> None:
        super().__init__(database)
        self.library = PuzzleLibrary(database)
        self._judges, self._limits = judges, limits
        self._posts = Allowance(5, 10 * MINUTE, "posts")

    def turn(self, game: Game, request: Request) -> Turn:
        return PuzzleTurn(self._judges, self._database, game, request)

    async def dress(self, table: TableView, game: Game) -> TableView:
        database, puzzle_id = self._database, game.contest_id or 0
        puzzle = await store.load(database, puzzle_id)
        attempt = Attempt(
            await store.level_of(database, puzzle_id),
            Streak.of(await store.results_of(database, game.player_id)),
            puzzle.decisions if puzzle else None,
            trap_in(game.scene),
        )
        if attempt.trap:
            ways_on = table.offers & (Offer.UNDO | Offer.REDO | Offer.LIVE_TABLE)
            table = table._replace(options=Options(), offers=ways_on)
        return table._replace(extra=attempt)

    async def restock(self, workers: Workers) -> bool:
        measured = await self.library.measure_one(workers)
        if levels := await self.library.short_levels():
            await self.library.mine(workers, levels)
        return measured or bool(levels)

    async def post(self, request: Request, level: Grade | None = None) -> Post | None:
        """Pick a puzzle for the channel. Return None where the asker should have one in private."""
        server = await servers.load(self._database, request.guild_id)
        if request.guild_id is None or not server.allows_public(request):
            return None
        if self._posts.wait(request.user_id, request.at):
            return None
        puzzle_id, _puzzle = await self._take(request, level)
        post = Post(PUZZLE_POST, new_id(request.at), request.guild_id, request.channel_id)
        async with self._database.transaction() as transaction:
            await store.note_post(transaction, post.guild_id, puzzle_id, level)
            await posts.add(transaction, post._replace(about=puzzle_id, claimed_at=request.at))
        return post

    async def post_of(self, request: Request, puzzle_id: int) -> Post | None:
        return await posts.about(self._database, PUZZLE_POST, request.guild_id or 0, puzzle_id)

    async def post_in(self, guild_id: int, puzzle_id: int) -> PuzzlePost:
        puzzle = await self._load(puzzle_id)
        solvers, misses = await store.results_in(self._database, guild_id, puzzle_id)
        return PuzzlePost(
            id=puzzle_id,
            rules=puzzle.rules,
            seen=face_up(puzzle.deal.start(puzzle.rules)),
            level=puzzle.level,
            decisions=puzzle.decisions,
            solvers=solvers,
            misses=misses,
            names=await members.names_of(self._database, guild_id, solvers[:SOLVERS_NAMED]),
        )

    async def next(self, request: Request, level: Grade | None = None) -> Game:
        """Begin a first try at a new puzzle, which nobody else is shown."""
        return await self._begin(request, *await self._take(request, level), level)

    async def after(self, request: Request, old: Game) -> Game:
        """Begin the puzzle that Next leads to. A level that was asked for by name is kept."""
        asked = await store.level_of_try(self._database, request.user_id, old.contest_id or 0)
        return await self.next(request, asked)

    async def attempt(self, request: Request, puzzle_id: int) -> Game:
        """Return the player's open game of a puzzle, or else a new one. Only the first counts."""
        for game in await self._open_attempts(request):
            if game.contest_id == puzzle_id:
                return game
        asked = await store.level_of_post(self._database, request.guild_id, puzzle_id)
        return await self._begin(request, puzzle_id, await self._load(puzzle_id), asked)

    async def board(self, request: Request) -> PuzzleBoard:
        if (guild_id := request.guild_id) is None:
            raise Refusal(_("The puzzle board belongs to a server. Ask for it in one."))
        await self.library.add_starters()
        season = (await servers.load(self._database, guild_id)).season
        solvers = await store.solvers(self._database, guild_id, season)
        leaders = solvers[:SOLVERS_NAMED]
        return PuzzleBoard(
            leaders=leaders,
            own=next((row for row in solvers if row.player_id == request.user_id), None),
            streak=Streak.of(await store.results_of(self._database, request.user_id)),
            names=await members.names_of(
                self._database, guild_id, [row.player_id for row in leaders]
            ),
        )

    async def _take(self, request: Request, level: Grade | None) -> tuple[int, Puzzle]:
        level = level or level_after(await store.results_of(self._database, request.user_id))
        return await self.library.take(partial(store.pick, request=request, level=level))

    async def _load(self, puzzle_id: int) -> Puzzle:
        await self.library.add_starters()
        if puzzle := await store.load(self._database, puzzle_id):
            return puzzle
        raise Refusal(_("That puzzle is no longer stored. `/solitaire puzzle` gives you another."))

    async def _open_attempts(self, request: Request) -> list[Game]:
        open_games = await games.open_games(self._database, request.user_id)
        return [game for game in open_games if game.kind is PUZZLE]

    async def _begin(
        self, request: Request, puzzle_id: int, puzzle: Puzzle, asked: Grade | None
    ) -> Game:
        self._limits.new_games.spend(request)
        await self._clear_away(request)
        is_retry = await store.has_tried(self._database, request.user_id, puzzle_id)
        game = replace(
            lifecycle.fresh_game(request, puzzle.rules, puzzle.deal, PUZZLE, puzzle_id),
            started_at=request.at,
            practice=Practice.RETRY if is_retry else None,
        )
        async with self._database.transaction() as transaction:
            game = await lifecycle.store_new_game(transaction, request, game, puzzle.deal)
            if not (is_retry or await store.claim_first_try(transaction, game, asked)):
                raise Stale
        return game

    async def _clear_away(self, request: Request) -> None:
        """End the attempts that no longer count, and the stalest if too many still do."""
        attempts = await self._open_attempts(request)
        kept = [game.id for game in attempts if not game.practice][: MAX_OPEN_TRIES - 1]
        for game in attempts:
            if game.id not in kept:
                with suppress(Stale):
                    async with self._database.transaction() as transaction:
                        await lifecycle.give_up(transaction, game, request.at)
