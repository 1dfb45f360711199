"""A server's leaderboards."""

from bot.errors import Refusal
from bot.model.boards import Board, BoardPage, Measure, Period
from bot.model.request import Request
from bot.storage import servers, standings
from bot.storage.database import Database
from engine.message import _
from engine.rules import Rules

PAGE_SIZE = 10


class Leaderboards:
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
            raise Refusal(_("Leaderboards belong to servers. `/solitaire stats` works anywhere."))
        seasons = (await servers.load(self._database, request.guild_id)).season
        if season and season > seasons:
            raise Refusal(
                _(
                    "There is no season {season} yet: this server is in season {current}.",
                    season=season,
                    current=seasons,
                )
            )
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
