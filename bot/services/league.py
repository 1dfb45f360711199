"""The weekly league: its table, and who should have its role."""

from bot.errors import Refusal
from bot.model.league import WEEK_DAYS, Crown, LeagueTable, league_rows, monday_of, sunday_of
from bot.storage import dailies, leagues, names, players, servers
from bot.storage.database import Database
from engine.message import _


class League:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def table(self, guild_id: int | None, day: int) -> LeagueTable:
        """For the week that the day is in."""
        if guild_id is None:
            raise Refusal(_("The league belongs to a server. Ask for it in one."))
        database, monday = self._database, monday_of(day)
        ids = await dailies.ids_between(database, guild_id, monday, monday + WEEK_DAYS)
        rows = league_rows([await players.results_in(database, daily_id) for daily_id in ids])
        named = await names.of(database, guild_id, [row.player_id for row in rows])
        ends_at = (await servers.timetable_of(database, guild_id)).end_of(sunday_of(day))
        return LeagueTable(monday, ends_at, rows, named)

    async def champion(self, guild_id: int, now: int) -> int | None:
        """The winner of the last week that had a daily and has ended."""
        day = await leagues.last_ended(self._database, guild_id, now)
        return None if day is None else (await self.table(guild_id, day)).champion

    async def crown_in(self, guild_id: int) -> Crown | None:
        return await leagues.crown_in(self._database, guild_id)

    async def crowns_of(self, user_id: int) -> list[Crown]:
        return await leagues.crowns_of(self._database, user_id)

    async def set_crown(self, guild_id: int, crown: Crown | None) -> None:
        async with self._database.transaction() as transaction:
            await leagues.set_crown(transaction, guild_id, crown)
