"""A player's own figures, counted from their games."""

from operator import attrgetter

from bot.model.boards import Habit, Profile, tally
from bot.model.counting import MEDALS, medal_of, win_streak
from bot.model.league import monday_of
from bot.model.request import Request
from bot.services.daily import habit_of
from bot.services.league import League
from bot.storage import players
from bot.storage.database import Database

RECENT_WINS = 10


class Stats:
    def __init__(self, database: Database, league: League) -> None:
        self._database, self._league = database, league

    async def profile(self, request: Request, player_id: int) -> Profile:
        stored = await players.results_of(self._database, player_id)
        results = [result for result in stored if not result.is_secret(request.at)]
        guild_id = request.guild_id
        habit = (
            await habit_of(self._database, guild_id, player_id, request.at) if guild_id else None
        )
        wins = sorted((r for r in results if r.is_ranked_win), key=lambda win: win.peak.at)
        sort_of = attrgetter("rules", "live", "is_aided")
        alike = [win for win in wins if sort_of(win) == sort_of(wins[-1])]
        return Profile(
            figures=tally(results),
            crowns=await self._crowns(request, player_id, habit) if habit else 0,
            medals=await self._medals(request, player_id),
            win_streak=win_streak(results),
            habit=habit,
            recent_rules=wins[-1].rules if wins else None,
            recent_times=[win.time for win in alike[-RECENT_WINS:]],
        )

    async def _crowns(self, request: Request, player_id: int, habit: Habit) -> int:
        weeks = set(map(monday_of, habit.won)) - {monday_of(habit.today)}
        tables = [await self._league.table(request.guild_id, monday) for monday in weeks]
        return sum(table.champion == player_id for table in tables)

    async def _medals(self, request: Request, player_id: int) -> list[int]:
        database = self._database
        won = await players.contests_won(database, request.guild_id, player_id, request.at)
        medals = [medal_of(player_id, await players.results_in(database, each)) for each in won]
        return [medals.count(medal) for medal in range(MEDALS)]
