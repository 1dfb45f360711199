"""Each server's settings, and whether the bot is still in it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.database import Reader, Transaction, fetch_value
from engine.games import VARIANTS, find_rules
from engine.rules import Rules


class Server(NamedTuple):
    season: int = 1
    daily_rules: Rules = find_rules()
    daily_channel_id: int | None = None


async def load(reader: Reader, guild_id: int | None) -> Server:
    sql = "SELECT season, daily_variant, daily_channel_id FROM servers WHERE id = ?"
    for season, variant, channel_id in await reader.fetch(sql, guild_id):
        return Server(season, VARIANTS.get(variant) or find_rules(), channel_id)
    return Server()


async def set_daily(
    transaction: Transaction, guild_id: int, rules: Rules, channel_id: int | None
) -> None:
    sql = """INSERT INTO servers (id, daily_variant, daily_channel_id) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET daily_variant = excluded.daily_variant, daily_channel_id = excluded.daily_channel_id"""
    await transaction.execute(sql, guild_id, rules.key, channel_id)


async def end_season(transaction: Transaction, guild_id: int, season: int) -> bool:
    """False if that season has ended already."""
    await transaction.execute(
        "INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING", guild_id
    )
    sql = "UPDATE servers SET season = season + 1 WHERE id = ? AND season = ?"
    return bool(await transaction.execute(sql, guild_id, season))


async def joined(reader: Reader) -> set[int]:
    return {
        guild_id for (guild_id,) in await reader.fetch("SELECT id FROM servers WHERE joined = 1")
    }


async def set_membership(
    transaction: Transaction, guild_ids: Iterable[int], removed_at: int | None
) -> None:
    sql = """INSERT INTO servers (id, joined, removed_at) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET joined = excluded.joined, removed_at = excluded.removed_at"""
    rows = [(guild_id, int(removed_at is None), removed_at) for guild_id in guild_ids]
    await transaction.execute_many(sql, rows)


async def one_removed_before(reader: Reader, moment: int) -> int | None:
    sql = "SELECT id FROM servers WHERE removed_at < ? LIMIT 1"
    guild_id: int | None = await fetch_value(reader, sql, moment)
    return guild_id
