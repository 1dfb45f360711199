"""A player's own figures, counted from their games."""

from bot.model.boards import Profile, tally
from bot.model.counting import win_streak
from bot.model.request import Request
from bot.services.daily import streak_of
from bot.storage import players
from bot.storage.database import Database

RECENT_WINS = 10


class Stats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, request: Request, player_id: int) -> Profile:
        results = await players.results_of(self._database, player_id)
        wins = sorted((r for r in results if r.is_ranked_win), key=lambda win: win.peak.at)
        latest = wins[-1].rules if wins else None
        return Profile(
            figures=tally(results),
            win_streak=win_streak(results),
            daily_streak=await streak_of(self._database, request, player_id),
            recent_rules=latest,
            recent_times=[win.peak.time for win in wins if win.rules is latest][-RECENT_WINS:],
        )
