"""Each server's deal of the day. A day is a count of UTC days since 1970."""

from bot.model.contests import Daily
from bot.storage import codec, players
from bot.storage.database import Reader, Row, Transaction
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


async def days_won(reader: Reader, guild_id: int | None, player_id: int) -> set[int]:
    sql = """SELECT games.id, day FROM games JOIN dailies ON dailies.id = contest_id
        WHERE player_id = ? AND dailies.guild_id = ?"""
    days = {row[0]: row[1] for row in await reader.fetch(sql, player_id, guild_id)}
    results = await players.results_of(reader, player_id) if days else []
    return {days[result.id] for result in results if result.id in days and result.is_clean_win}


async def unposted(reader: Reader, before_day: int) -> list[Daily]:
    sql = f"SELECT {_COLUMNS} FROM dailies WHERE posted = 0 AND day < ? ORDER BY day"
    return list(map(_decode, await reader.fetch(sql, before_day)))


async def claim_post(transaction: Transaction, daily_id: int, now: int, until: int) -> int | None:
    """Take the right to post for a while. Returns when the last claim ended, or 0 if none."""
    sql = "SELECT claimed_until FROM dailies WHERE id = ? AND posted = 0 AND claimed_until <= ?"
    for (last,) in await transaction.fetch(sql, daily_id, now):
        sql = "UPDATE dailies SET claimed_until = ? WHERE id = ? AND claimed_until = ?"
        if await transaction.execute(sql, until, daily_id, last):
            return int(last)
    return None


async def mark_posted(transaction: Transaction, daily_id: int) -> None:
    await transaction.execute("UPDATE dailies SET posted = 1 WHERE id = ?", daily_id)
