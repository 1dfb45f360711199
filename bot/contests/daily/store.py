"""Stores each server's deal of the day. A day is as the server's `Timetable` counts it."""

from typing import NamedTuple

from bot.contests.daily.model import DAILY, Daily
from bot.model.counting import Result
from bot.storage import codec, results
from bot.storage.database import Reader, Row, Transaction, fetch_column, fetch_value, placeholders
from bot.storage.games import DEPARTED
from engine.games import VARIANTS

_COLUMNS = "id, guild_id, day, variant, by_plays, deck, code, solution"


def _decode(row: Row) -> Daily:
    daily_id, guild_id, day, variant, by_plays, *deal = row
    rules = VARIANTS[variant]
    return Daily(daily_id, guild_id, day, rules, codec.decode_deal(rules, deal), bool(by_plays))


async def load(reader: Reader, guild_id: int, day: int) -> Daily | None:
    sql = f"SELECT {_COLUMNS} FROM dailies WHERE guild_id = ? AND day = ?"
    return next(map(_decode, await reader.fetch(sql, guild_id, day)), None)


async def day_of(reader: Reader, guild_id: int, daily_id: int) -> int | None:
    sql = "SELECT day FROM dailies WHERE id = ? AND guild_id = ?"
    day: int | None = await fetch_value(reader, sql, daily_id, guild_id)
    return day


async def insert_if_first(transaction: Transaction, daily: Daily) -> None:
    row = *daily[:3], daily.rules.key, int(daily.by_plays), *codec.encode_deal(daily.deal)
    sql = f"INSERT INTO dailies ({_COLUMNS}) VALUES ({placeholders(len(row))})"
    await transaction.execute(f"{sql} ON CONFLICT DO NOTHING", *row)


async def claim_try(transaction: Transaction, daily: Daily, digest: str, until: int) -> bool:
    """Return False if this player has begun the deal before, and that is not yet forgotten."""
    sql = """INSERT INTO daily_tries (daily_id, digest, day, ends_at) VALUES (?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    return bool(await transaction.execute(sql, daily.id, digest, daily.day, until))


async def has_old_tries(reader: Reader, now: int) -> bool:
    return bool(await reader.fetch("SELECT 1 FROM daily_tries WHERE ends_at <= ? LIMIT 1", now))


async def forget_tries(transaction: Transaction, now: int) -> None:
    await transaction.execute("DELETE FROM daily_tries WHERE ends_at <= ?", now)


async def count_since(reader: Reader, first_id: int) -> int:
    return int(await fetch_value(reader, "SELECT COUNT(*) FROM dailies WHERE id >= ?", first_id))


async def ids_between(reader: Reader, guild_id: int, first_day: int, end_day: int) -> list[int]:
    sql = "SELECT id FROM dailies WHERE guild_id = ? AND day >= ? AND day < ?"
    return await fetch_column(reader, sql, guild_id, first_day, end_day)


async def last_placed(reader: Reader, guild_id: int, first_day: int, end_day: int) -> int | None:
    """Return the last of these days on whose board anybody stands."""
    sql = f"""SELECT MAX(day) FROM dailies WHERE guild_id = ? AND day >= ? AND day < ? AND EXISTS (
        SELECT 1 FROM games WHERE contest_id = dailies.id AND peak_cards > 0 AND struck = 0
            AND NOT EXISTS ({DEPARTED}))"""
    day: int | None = await fetch_value(reader, sql, guild_id, first_day, end_day)
    return day


async def days_won(reader: Reader, guild_id: int) -> set[int]:
    """Return the days whose deal anybody won while it counted."""
    sql = """SELECT day FROM dailies WHERE guild_id = ? AND EXISTS (
        SELECT 1 FROM games WHERE contest_id = dailies.id AND status = 'won' AND struck = 0
            AND practice IS NULL AND ended_at < sealed_until)"""
    return set(await fetch_column(reader, sql, guild_id))


async def wins_in(reader: Reader, daily_id: int) -> list[Result]:
    return await results.where(reader, "contest_id = ? AND status = 'won'", daily_id)


class Attempt(NamedTuple):
    day: int
    started_at: int | None
    result: Result


async def attempts_of(reader: Reader, guild_id: int, player_id: int) -> list[Attempt]:
    sql = """SELECT games.id, day, started_at FROM games JOIN dailies ON dailies.id = contest_id
        WHERE player_id = ? AND contest_id IS NOT NULL AND dailies.guild_id + 0 = ?"""
    when = {row[0]: (row[1], row[2]) for row in await reader.fetch(sql, player_id, guild_id)}
    contests = "SELECT id FROM games WHERE player_id = ? AND contest_id IS NOT NULL"
    played = await results.where(reader, f"id IN ({contests}) AND kind = ?", player_id, DAILY.key)
    return [Attempt(*when[result.id], result) for result in played if result.id in when]


async def puzzle_of(reader: Reader, guild_id: int, day: int) -> int | None:
    sql = "SELECT puzzle_id FROM daily_puzzles WHERE guild_id = ? AND day = ?"
    puzzle_id: int | None = await fetch_value(reader, sql, guild_id, day)
    return puzzle_id


async def pick_puzzle(reader: Reader, guild_id: int) -> int | None:
    """Pick one that nobody in the server has had, and not a hard one, if possible.

    Failing that, it is the one that was the day's puzzle longest ago.
    """
    sql = """SELECT id FROM puzzles WHERE withdrawn = 0 AND measured >= 0 ORDER BY
        (SELECT COALESCE(MAX(day), 0) FROM daily_puzzles WHERE guild_id = ? AND puzzle_id = id),
        id IN (SELECT puzzle_id FROM puzzle_tries WHERE guild_id = ?
            UNION SELECT puzzle_id FROM puzzle_posts WHERE guild_id = ?),
        level = 'hard', measured DESC, offered DESC, RANDOM() LIMIT 1"""
    picked: int | None = await fetch_value(reader, sql, guild_id, guild_id, guild_id)
    return picked


async def set_puzzle(transaction: Transaction, guild_id: int, day: int, puzzle_id: int) -> None:
    """Of two members who ask together, the first decides."""
    sql = """INSERT INTO daily_puzzles (guild_id, day, puzzle_id) VALUES (?, ?, ?)
        ON CONFLICT DO NOTHING"""
    await transaction.execute(sql, guild_id, day, puzzle_id)
