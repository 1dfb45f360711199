"""The league's weeks and its crown are stored. Its points are counted from the games."""

from bot.contests.daily import store
from bot.contests.daily.model import Habit
from bot.contests.daily.points import (
    CROWNING,
    Crown,
    LeagueTable,
    champion_of,
    goes_by_points,
    league_rows,
)
from bot.errors import Refusal
from bot.model.clock import monday_of, sunday_of
from bot.model.counting import Results
from bot.model.posts import Post
from bot.model.server import Timetable
from bot.storage import honours, members, posts, results, servers
from bot.storage.database import Database, Reader, Transaction
from bot.storage.honours import DECIDED_BY_GAMES
from bot.storage.outdating import shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from bot.storage.rows import Rows
from engine.message import _

_CROWNS = Rows("crowns", Crown)
_MONDAY = "dailies.day - (dailies.day + 3) % 7"
"""This is `monday_of`, in SQL."""
_THEIR_DAILIES = "dailies WHERE id IN (SELECT contest_id FROM {games})"

MEMBER_COLUMNS["crowns"] = "user_id"
DECIDED_BY_GAMES.append(
    f"""SELECT (SELECT MIN(id) FROM dailies AS week WHERE week.guild_id = dailies.guild_id
        AND week.day BETWEEN {_MONDAY} AND dailies.day) FROM {_THEIR_DAILIES}"""
)
shows_games(CROWNING, f"SELECT guild_id, {_MONDAY} FROM {_THEIR_DAILIES}")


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
        role_id = (await store.setup_of(self._database, guild_id)).league_role_id
        monday = role_id and await last_ended(self._database, guild_id, now)
        winner_id = monday and (await self.table(guild_id, monday)).champion
        return Crown(guild_id, winner_id, role_id) if winner_id and role_id else None

    async def crowns_won(self, guild_id: int, player_id: int, habit: Habit) -> int:
        """A week's honour goes by the id of its first daily."""
        mondays = set(map(monday_of, habit.won)) - {monday_of(habit.today)}
        sql = f"SELECT MIN(id), {_MONDAY} FROM dailies WHERE guild_id = ? GROUP BY {_MONDAY}"
        rows = await self._database.fetch(sql, guild_id)
        weeks = {week_id: monday for week_id, monday in rows if monday in mondays}

        async def decide(reader: Reader, week_id: int) -> list[int]:
            champion = champion_of(league_rows(await _days_of(reader, guild_id, weeks[week_id])))
            return [champion] if champion else []

        champions = await honours.winners(self._database, guild_id, "crown", weeks, decide)
        return champions.count([player_id])

    async def end_weeks(self, now: int) -> bool:
        """Owe a crowning to each week that has ended, and say whether any had."""
        ended = "posted = 0 AND ends_at <= ?"
        if not await self._database.has("leagues", ended, now):
            return False
        sql = f"""UPDATE leagues SET posted = 1 WHERE {ended} RETURNING id, guild_id,
            (SELECT daily_channel_id FROM servers WHERE servers.id = leagues.guild_id), day"""
        async with self._database.transaction() as transaction:
            weeks = await transaction.fetch(sql, now)
            owed = (Post(CROWNING, *week[:3])._replace(about=week[3]) for week in weeks)
            await posts.add(transaction, *owed)
        return True

    async def crown_in(self, guild_id: int) -> Crown | None:
        return await _CROWNS.first(self._database, "guild_id = ?", guild_id)

    async def crowns_of(self, user_id: int) -> list[Crown]:
        return await _CROWNS.find(self._database, "user_id = ?", user_id)

    async def set_crown(self, guild_id: int, crown: Crown | None) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute("DELETE FROM crowns WHERE guild_id = ?", guild_id)
            if crown:
                await _CROWNS.insert(transaction, crown)


async def open_week(
    transaction: Transaction, week_id: int, guild_id: int, day: int, timetable: Timetable
) -> None:
    sql = """INSERT INTO leagues (id, guild_id, day, ends_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    ends_at = timetable.end_of(sunday_of(day))
    await transaction.execute(sql, week_id, guild_id, monday_of(day), ends_at)


async def reschedule(transaction: Transaction, guild_id: int, timetable: Timetable) -> None:
    sql = "SELECT day FROM leagues WHERE guild_id = ? AND posted = 0"
    for monday in await transaction.column(sql, guild_id):
        sql = "UPDATE leagues SET ends_at = ? WHERE guild_id = ? AND day = ?"
        await transaction.execute(sql, timetable.end_of(sunday_of(monday)), guild_id, monday)


async def last_ended(reader: Reader, guild_id: int, now: int) -> int:
    """Return the Monday of the last week that had a daily and has ended, or else 0."""
    sql = "SELECT MAX(day) FROM leagues WHERE guild_id = ? AND ends_at <= ?"
    return await reader.number(sql, guild_id, now)


async def _days_of(reader: Reader, guild_id: int, monday: int) -> list[Results]:
    sql = "SELECT id FROM dailies WHERE guild_id = ? AND day BETWEEN ? AND ?"
    ids = await reader.column(sql, guild_id, monday, sunday_of(monday))
    return [await results.in_contest(reader, daily_id) for daily_id in ids]
