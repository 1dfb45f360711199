"""Each server's deal of the day. A day is a count of UTC days since 1970."""

from bot.model import kinds
from bot.model.contests import Daily
from bot.model.counting import Result
from bot.model.posts import Span
from bot.storage import codec, players, posts
from bot.storage.database import Reader, Row, Transaction, fetch_column, fetch_value
from engine.games import VARIANTS

_COLUMNS = "id, guild_id, day, variant, deck, code, solution"


def _decode(row: Row) -> Daily:
    daily_id, guild_id, day, variant, *deal = row
    rules = VARIANTS[variant]
    return Daily(daily_id, guild_id, day, rules, codec.decode_deal(rules, deal))


async def load(reader: Reader, guild_id: int, day: int) -> Daily | None:
    sql = f"SELECT {_COLUMNS} FROM dailies WHERE guild_id = ? AND day = ?"
    return next(map(_decode, await reader.fetch(sql, guild_id, day)), None)


async def insert_if_first(transaction: Transaction, daily: Daily) -> None:
    sql = f"INSERT INTO dailies ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    await transaction.execute(sql, *daily[:3], daily.rules.key, *codec.encode_deal(daily.deal))


async def claim_try(transaction: Transaction, daily: Daily, digest: str) -> bool:
    """False if this player has begun the deal before."""
    sql = "INSERT INTO daily_tries (daily_id, digest, day) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return bool(await transaction.execute(sql, daily.id, digest, daily.day))


async def forget_tries(transaction: Transaction, before_day: int) -> None:
    await transaction.execute("DELETE FROM daily_tries WHERE day < ?", before_day)


async def ids_between(reader: Reader, guild_id: int, first_day: int, end_day: int) -> list[int]:
    sql = "SELECT id FROM dailies WHERE guild_id = ? AND day >= ? AND day < ?"
    return await fetch_column(reader, sql, guild_id, first_day, end_day)


async def last_before(reader: Reader, guild_id: int, day: int) -> int | None:
    sql = "SELECT MAX(day) FROM dailies WHERE guild_id = ? AND day < ?"
    last: int | None = await fetch_value(reader, sql, guild_id, day)
    return last


async def results_by_day(reader: Reader, guild_id: int | None, player_id: int) -> dict[int, Result]:
    sql = """SELECT games.id, day FROM games JOIN dailies ON dailies.id = contest_id
        WHERE player_id = ? AND dailies.guild_id = ?"""
    days = {row[0]: row[1] for row in await reader.fetch(sql, player_id, guild_id)}
    results = await players.results_of_kind(reader, player_id, kinds.DAILY) if days else []
    return {days[result.id]: result for result in results if result.id in days}


async def days_won(reader: Reader, guild_id: int | None, player_id: int) -> set[int]:
    days = await results_by_day(reader, guild_id, player_id)
    return {day for day, result in days.items() if result.is_clean_win}


async def unposted(reader: Reader, before_day: int) -> list[Daily]:
    sql = f"SELECT {_COLUMNS} FROM dailies WHERE posted = 0 AND day < ? ORDER BY day"
    return list(map(_decode, await reader.fetch(sql, before_day)))


async def claim_post(transaction: Transaction, daily_id: int, now: int, until: int) -> int | None:
    return await posts.claim(transaction, Span.DAY, daily_id, now, until)


async def mark_posted(transaction: Transaction, daily_id: int) -> None:
    await posts.mark_posted(transaction, Span.DAY, daily_id)
