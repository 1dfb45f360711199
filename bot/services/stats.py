"""Counts a player's own figures from their games."""

from bot.model.career import Profile, recent_wins, tally, trend_of, win_streak
from bot.model.counting import MEDALS, medallists
from bot.model.request import Request
from bot.storage import coop, honours, results
from bot.storage.database import Database, Reader


class Stats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, request: Request, player_id: int) -> Profile:
        stored = await results.career_of(self._database, player_id, request.at)
        known = [each for each in stored if not each.result.is_secret(request.at)]
        recent_rules, recent_times = recent_wins(known)
        return Profile(
            figures=tally(known),
            medals=await self._medals(request, player_id),
            win_streak=win_streak(known),
            recent_rules=recent_rules,
            recent_times=recent_times,
            trend=trend_of(known),
            guest_moves=await coop.moves_as_guest(self._database, player_id),
        )

    async def _medals(self, request: Request, player_id: int) -> list[int]:
        guild_id = request.guild_id or 0
        won = await results.contests_won(self._database, guild_id, player_id, request.at)
        podiums = await honours.winners(self._database, guild_id, "medal", won, _medallists)
        places = [podium.index(player_id) for podium in podiums if player_id in podium]
        return [places.count(place) for place in range(MEDALS)]


async def _medallists(reader: Reader, contest_id: int) -> list[int]:
    return medallists(await results.in_contest(reader, contest_id))
