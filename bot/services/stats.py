"""A player's own figures, counted from their games."""

from bot.model.boards import Calendar, Profile, tally
from bot.model.clock import DAY
from bot.model.counting import daily_streak, win_streak
from bot.model.request import Request
from bot.storage import dailies, players
from bot.storage.database import Database

RECENT_WINS = 10


class Stats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, request: Request, player_id: int) -> Profile:
        results = await players.results_of(self._database, player_id)
        days = await dailies.results_by_day(self._database, request.guild_id, player_id)
        wins = sorted((r for r in results if r.is_ranked_win), key=lambda win: win.peak.at)
        alike = [w for w in wins if (w.rules, w.live) == (wins[-1].rules, wins[-1].live)]
        today = request.at // DAY
        return Profile(
            figures=tally(results),
            win_streak=win_streak(results),
            daily_streak=daily_streak({day for day in days if days[day].is_clean_win}, today),
            recent_rules=wins[-1].rules if wins else None,
            recent_times=[win.time for win in alike[-RECENT_WINS:]],
            calendar=Calendar.of(days, today) if days else None,
        )
