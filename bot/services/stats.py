"""Counts a player's own figures from their games."""

from operator import attrgetter

from bot.model.boards import Profile, tally
from bot.model.counting import MEDALS, medal_of, win_streak
from bot.model.request import Request
from bot.storage import results
from bot.storage.database import Database

RECENT_WINS = 10


class Stats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, request: Request, player_id: int) -> Profile:
        stored = await results.of_player(self._database, player_id)
        known = [result for result in stored if not result.is_secret(request.at)]
        wins = sorted((r for r in known if r.is_ranked_win), key=lambda win: win.peak.at)
        sort_of = attrgetter("rules", "live", "is_aided")
        alike = [win for win in wins if sort_of(win) == sort_of(wins[-1])]
        return Profile(
            figures=tally(known),
            medals=await self._medals(request, player_id),
            win_streak=win_streak(known),
            recent_rules=wins[-1].rules if wins else None,
            recent_times=[win.time for win in alike[-RECENT_WINS:]],
        )

    async def _medals(self, request: Request, player_id: int) -> list[int]:
        database = self._database
        won = await results.contests_won(database, request.guild_id, player_id, request.at)
        medals = [medal_of(player_id, await results.in_contest(database, each)) for each in won]
        return [medals.count(medal) for medal in range(MEDALS)]
