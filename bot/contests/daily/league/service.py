"""Counts the weekly league's table, and says who should have its role."""

from bot.contests.daily import store as dailies
from bot.contests.daily.league import store
from bot.contests.daily.league.model import (
    Crown,
    LeagueTable,
    champion_of,
    goes_by_points,
    league_rows,
)
from bot.contests.daily.model import Habit
from bot.errors import Refusal
from bot.model.clock import WEEK_DAYS, monday_of, sunday_of
from bot.model.counting import Results
from bot.storage import honours, members, results, servers
from bot.storage.database import Database, Reader
from engine.message import _


class League:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def table(self, guild_id: int | None, day: int) -> LeagueTable:
        if guild_id is None:
            raise Refusal(_("The league belongs to a server. Ask for it in one."))
        database, monday = self._database, monday_of(day)
        days = await _days_of(database, guild_id, monday)
        rows = league_rows(days)
        named = await members.names_of(database, guild_id, [row.player_id for row in rows])
        ends_at = (await servers.timetable_of(database, guild_id)).end_of(sunday_of(day))
        return LeagueTable(monday, ends_at, rows, named, goes_by_points(days))

    async def crown_due(self, guild_id: int, now: int) -> Crown | None:
        """The role belongs to the winner of the last week that had a daily and has ended."""
        role_id = (await dailies.setup_of(self._database, guild_id)).league_role_id
        monday = role_id and await store.last_ended(self._database, guild_id, now)
        winner_id = monday and (await self.table(guild_id, monday)).champion
        return Crown(guild_id, winner_id, role_id) if winner_id and role_id else None

    async def crowns_won(self, guild_id: int, player_id: int, habit: Habit) -> int:
        mondays = set(map(monday_of, habit.won)) - {monday_of(habit.today)}
        weeks = await store.weeks_of(self._database, guild_id)

        async def decide(reader: Reader, week_id: int) -> list[int]:
            champion = champion_of(league_rows(await _days_of(reader, guild_id, weeks[week_id])))
            return [champion] if champion else []

        ids = [week_id for week_id, monday in weeks.items() if monday in mondays]
        champions = await honours.winners(self._database, guild_id, "crown", ids, decide)
        return champions.count([player_id])

    async def end_weeks(self, now: int) -> bool:
        return await store.owe_crownings(self._database, now)

    async def crown_in(self, guild_id: int) -> Crown | None:
        return await store.crown_in(self._database, guild_id)

    async def crowns_of(self, user_id: int) -> list[Crown]:
        return await store.crowns_of(self._database, user_id)

    async def set_crown(self, guild_id: int, crown: Crown | None) -> None:
        async with self._database.transaction() as transaction:
            await store.set_crown(transaction, guild_id, crown)


async def _days_of(reader: Reader, guild_id: int, monday: int) -> list[Results]:
    ids = await dailies.ids_between(reader, guild_id, monday, monday + WEEK_DAYS)
    return [await results.in_contest(reader, daily_id) for daily_id in ids]
