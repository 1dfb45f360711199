"""These queries keep each server's deals, read their results, and note the bot's uptime."""

from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter

from bot.contests.daily.model import DAILY, Daily, DayView, Habit
from bot.contests.daily.rota import DailySetup
from bot.model.clock import HOUR
from bot.model.counting import Placings, Result, in_order
from bot.model.server import Timetable
from bot.storage import members, pars, results, servers
from bot.storage.database import Reader, Transaction, Writer
from bot.storage.games import DEPARTED
from bot.storage.rows import Form, Rows
from engine.games import VARIANTS

_DAILIES = Rows("dailies", Daily)
SETUPS = Rows(
    "servers",
    DailySetup,
    {
        "rules": Form.single("daily_variant", attrgetter("key"), VARIANTS.get),
        "rotation": Form.single(
            "daily_rotation",
            lambda week: " ".join(rules.key if rules else "-" for rules in week),
            lambda text: tuple(map(VARIANTS.get, text.split())) or DailySetup().rotation,
        ),
        "channel_id": Form.single("daily_channel_id", int, int),
        "posts": Form.single("daily_posts", int, bool),
    },
)
SHORTEST_OUTAGE = HOUR
"""A restart or an upgrade keeps nobody from playing that day."""


async def setup_of(reader: Reader, guild_id: int) -> DailySetup:
    return await SETUPS.first(reader, "id = ?", guild_id) or DailySetup()


async def load(reader: Reader, guild_id: int, day: int) -> Daily | None:
    return await _DAILIES.first(reader, "guild_id = ? AND day = ?", guild_id, day)


async def day_of(reader: Reader, guild_id: int, daily_id: int) -> int:
    sql = "SELECT day FROM dailies WHERE id = ? AND guild_id = ?"
    return await reader.number(sql, daily_id, guild_id)


async def insert_if_first(transaction: Transaction, daily: Daily) -> None:
    await _DAILIES.insert(transaction, daily, "ON CONFLICT DO NOTHING")


async def claim_try(transaction: Transaction, daily: Daily, digest: str, until: int) -> bool:
    """Return False if this player has begun the deal before, and that is not yet forgotten."""
    sql = """INSERT INTO daily_tries (daily_id, digest, day, ends_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    return bool(await transaction.execute(sql, daily.id, digest, daily.day, until))


async def forget_tries(writer: Writer, now: int) -> None:
    if await writer.has("daily_tries", "ends_at <= ?", now):  # A read takes no lock.
        await writer.execute("DELETE FROM daily_tries WHERE ends_at <= ?", now)


async def count_since(reader: Reader, first_id: int) -> int:
    return await reader.number("SELECT COUNT(*) FROM dailies WHERE id >= ?", first_id)


async def last_placed(reader: Reader, guild_id: int, first_day: int, end_day: int) -> int:
    """Return the last of these days on whose board anybody stands."""
    sql = f"""SELECT MAX(day) FROM dailies WHERE guild_id = ? AND day >= ? AND day < ? AND EXISTS (
        SELECT 1 FROM games WHERE contest_id = dailies.id AND peak_cards > 0 AND struck = 0
            AND NOT {DEPARTED})"""
    return await reader.number(sql, guild_id, first_day, end_day)


async def days_won(reader: Reader, guild_id: int) -> set[int]:
    """Return the days whose deal anybody won while it counted."""
    sql = """SELECT day FROM dailies WHERE guild_id = ? AND EXISTS (
        SELECT 1 FROM games WHERE contest_id = dailies.id AND status = 'won' AND struck = 0
            AND practice IS NULL AND ended_at < sealed_until)"""
    return set(await reader.column(sql, guild_id))


async def board_of(reader: Reader, guild_id: int, day: int, now: int) -> DayView:
    """A day that nobody has opened has no deal yet, and an empty board."""
    daily = await load(reader, guild_id, day)
    placed = in_order(await results.in_contest(reader, daily.id)) if daily else []
    placings = Placings(
        placed, await members.names_of(reader, guild_id, [r.player_id for r in placed])
    )
    rules, grade, _band = (await setup_of(reader, guild_id)).order_for(day)
    if daily:
        par = await pars.of_deal(reader, daily.rules, daily.deal)
        rules, grade = daily.rules, par.grade if par else None
    ends_at = (await servers.timetable_of(reader, guild_id)).end_of(day)
    by_plays = not daily or daily.by_plays
    return DayView(day, rules, grade, by_plays, ends_at, now >= ends_at, placings)


async def habit_of(reader: Reader, guild_id: int, player_id: int, now: int) -> Habit:
    timetable = await servers.timetable_of(reader, guild_id)
    sql = """SELECT games.id, day, started_at FROM games JOIN dailies ON dailies.id = contest_id
        WHERE player_id = ? AND contest_id IS NOT NULL AND dailies.guild_id + 0 = ?"""
    rows = await reader.fetch(sql, player_id, guild_id)
    days = {game_id: day for game_id, day, _started_at in rows}
    in_time = {game_id for game_id, day, at in rows if (at or 0) < timetable.end_of(day + 1)}
    contests = "SELECT id FROM games WHERE player_id = ? AND contest_id IS NOT NULL"
    tries = await results.where(reader, f"id IN ({contests}) AND kind = ?", player_id, DAILY.key)

    def days_when(holds: Callable[[Result], bool]) -> frozenset[int]:
        return frozenset(days[each.id] for each in tries if each.id in days and holds(each))

    return Habit(
        timetable.day_at(now),
        played=days_when(lambda game: game.is_played),
        won=days_when(lambda game: game.is_played and game.is_clean_win),
        in_time=days_when(lambda game: game.is_played and game.id in in_time and not game.struck),
        ended=days_when(lambda game: not game.is_open),
        excused=await excused_days(reader, timetable),
    )


async def puzzle_of(reader: Reader, guild_id: int, day: int) -> int:
    sql = "SELECT puzzle_id FROM daily_puzzles WHERE guild_id = ? AND day = ?"
    return await reader.number(sql, guild_id, day)


async def pick_puzzle(reader: Reader, guild_id: int) -> int:
    """Pick one that nobody in the server has had, and not a hard one, if possible.

    Failing that, it is the one that was the day's puzzle longest ago.
    """
    sql = """SELECT id FROM puzzles WHERE withdrawn = 0 AND measured >= 0 ORDER BY
        (SELECT COALESCE(MAX(day), 0) FROM daily_puzzles WHERE guild_id = ? AND puzzle_id = id),
        id IN (SELECT puzzle_id FROM puzzle_tries WHERE guild_id = ?
            UNION SELECT puzzle_id FROM puzzle_posts WHERE guild_id = ?),
        level = 'hard', measured DESC, offered DESC, RANDOM() LIMIT 1"""
    return await reader.number(sql, guild_id, guild_id, guild_id)


async def set_puzzle(transaction: Transaction, guild_id: int, day: int, puzzle_id: int) -> None:
    """Of two members who ask together, the first decides."""
    sql = """INSERT INTO daily_puzzles (guild_id, day, puzzle_id) VALUES (?, ?, ?)
        ON CONFLICT DO NOTHING"""
    await transaction.execute(sql, guild_id, day, puzzle_id)


async def note_uptime(writer: Writer, since: int, until: int) -> None:
    """A day on which the bot was down breaks no streak."""
    since -= SHORTEST_OUTAGE
    sql = """UPDATE uptime SET ended_at = CASE WHEN ended_at < ? THEN ? ELSE ended_at END
        WHERE ended_at >= ?"""
    if not await writer.execute(sql, until, until, since):
        sql = "INSERT INTO uptime (began_at, ended_at) VALUES (?, ?) ON CONFLICT DO NOTHING"
        await writer.execute(sql, since, until)


async def excused_days(reader: Reader, timetable: Timetable) -> frozenset[int]:
    spans = await reader.fetch("SELECT began_at, ended_at FROM uptime ORDER BY began_at")
    return timetable.shortened_days.union(
        day
        for (_, went_down), (came_up, _) in pairwise(spans)
        for day in range(timetable.day_at(went_down), timetable.day_at(came_up) + 1)
    )
