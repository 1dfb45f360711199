"""A player's own figures, counted from their games."""

from operator import attrgetter

from bot.model.boards import Calendar, Profile, tally
from bot.model.clock import DAY
from bot.model.counting import MEDALS, daily_streak, medal_of, win_streak
from bot.model.league import monday_of
from bot.model.request import Request
from bot.services.league import League
from bot.storage import dailies, players
from bot.storage.database import Database

RECENT_WINS = 10


class Stats:
    def __init__(self, database: Database, league: League) -> None:
        self._database, self._league = database, league

    async def profile(self, request: Request, player_id: int) -> Profile:
        results = await players.results_of(self._database, player_id)
        days = await dailies.results_by_day(self._database, request.guild_id, player_id)
        wins = sorted((r for r in results if r.is_ranked_win), key=lambda win: win.peak.at)
        sort_of = attrgetter("rules", "live", "is_aided")
        alike = [win for win in wins if sort_of(win) == sort_of(wins[-1])]
        today = request.at // DAY
        days_won = {day for day in days if days[day].is_clean_win}
        return Profile(
            figures=tally(results),
            crowns=await self._crowns(request, player_id, days_won),
            medals=await self._medals(request, player_id),
            win_streak=win_streak(results),
            daily_streak=daily_streak(days_won, today),
            recent_rules=wins[-1].rules if wins else None,
            recent_times=[win.time for win in alike[-RECENT_WINS:]],
            calendar=Calendar.of(days, today) if days else None,
        )

    async def _crowns(self, request: Request, player_id: int, days_won: set[int]) -> int:
        weeks = set(map(monday_of, days_won)) - {monday_of(request.at // DAY)}
        tables = [await self._league.table(request.guild_id, monday) for monday in weeks]
        return sum(table.champion == player_id for table in tables)

    async def _medals(self, request: Request, player_id: int) -> list[int]:
        database = self._database
        won = await players.contests_won(database, request.guild_id, player_id, request.at)
        medals = [medal_of(player_id, await players.results_in(database, each)) for each in won]
        return [medals.count(medal) for medal in range(MEDALS)]
