"""Leaderboards and personal figures, and an admin's corrections to them."""

from itertools import groupby
from typing import NamedTuple

from bot.errors import Refusal
from bot.game import Game, Kind, Request
from bot.services.daily import Streak, streak_of
from bot.storage import games, players, servers, standings
from bot.storage.database import Database
from bot.storage.players import Figures
from bot.storage.servers import Server
from bot.storage.standings import Board, Measure, Period, Standing
from engine.games import VARIANTS
from engine.rules import Rules

PAGE_SIZE = 10
RECENT_WINS = 10


class BoardPage(NamedTuple):
    board: Board
    number: int
    pages: int
    rows: list[Standing]
    own: Standing | None
    seasons: int


class Profile(NamedTuple):
    figures: list[Figures]
    win_streak: Streak
    daily_streak: Streak
    recent_rules: Rules | None
    recent_times: list[int]
    """Of the latest wins in one variant, since times in different games do not compare."""


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(
        self,
        request: Request,
        rules: Rules,
        measure: Measure | None,
        period: Period,
        season: int | None,
        page: int = 0,
    ) -> BoardPage:
        """With no measure: by time or, until somebody has won, by cards home."""
        if request.guild_id is None:
            raise Refusal("Leaderboards belong to servers. `/solitaire stats` works anywhere.")
        seasons = (await servers.load(self._database, request.guild_id)).season
        if season and season > seasons:
            raise Refusal(f"There is no season {season} yet: this server is in season {seasons}.")
        board = Board(
            request.guild_id, season or seasons, rules, measure or Measure.TIME, period, request.at
        )
        size = await standings.size(self._database, board)
        if measure is None and not size:
            return await self.leaderboard(request, rules, Measure.CARDS, period, season, page)
        pages = max(1, -(-size // PAGE_SIZE))
        page = min(max(page, 0), pages - 1)
        rows = await standings.page(self._database, board, page * PAGE_SIZE, PAGE_SIZE)
        own = await standings.standing_of(self._database, board, request.user_id)
        return BoardPage(board, page, pages, rows, own, seasons)

    async def profile(self, request: Request, player_id: int) -> Profile:
        outcomes = await players.outcomes_of(self._database, player_id)
        results = (outcome.winning_time is not None for outcome in outcomes)
        runs = [sum(run) for _, run in groupby(results)] or [0]
        wins = [(variant, time) for variant, time in outcomes if time is not None]
        latest = wins[-1][0] if wins else ""
        return Profile(
            await players.figures_of(self._database, player_id),
            Streak(runs[-1], max(runs)),
            await streak_of(self._database, request, player_id),
            VARIANTS.get(latest),
            [time for variant, time in wins if variant == latest][-RECENT_WINS:],
        )

    async def results_of(self, guild_id: int, player_id: int, *, struck: bool) -> list[Game]:
        results = await games.results(self._database, guild_id, player_id)
        return [game for game in results if game.struck == struck]

    async def set_struck(self, game: Game, struck: bool) -> None:
        """Strike or restore a result, and work out the player's standings afresh."""
        guild_id, player_id = game.guild_id or 0, game.player_id
        async with self._database.transaction() as transaction:
            await games.set_struck(transaction, game.id, struck)
            results = reversed(await games.results(transaction, guild_id, player_id))
            standing = (
                result for result in results if result.kind is Kind.SOLO and not result.struck
            )
            await standings.clear(transaction, guild_id, player_id)
            await standings.enter(transaction, standing)

    async def server(self, guild_id: int) -> Server:
        return await servers.load(self._database, guild_id)

    async def end_season(self, guild_id: int, season: int) -> None:
        async with self._database.transaction() as transaction:
            if not await servers.end_season(transaction, guild_id, season):
                raise Refusal(f"Season {season} has ended already.")
