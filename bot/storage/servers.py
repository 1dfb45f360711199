"""Each server's settings, and whether the bot is still in it."""

from collections.abc import Iterable

from bot.model.changes import Topic
from bot.model.server import Server
from bot.storage.database import Reader, Transaction, fetch_column, fetch_value
from engine.games import VARIANTS, find_rules
from engine.rules import Rules

_SETUP = (
    "public_channels",
    "threads",
    "language",
    "league_role_id",
    "log_channel_id",
    "daily_rotation",
)


async def load(reader: Reader, guild_id: int | None) -> Server:
    columns = ", ".join(("season", "daily_variant", "daily_channel_id", *_SETUP))
    for row in await reader.fetch(f"SELECT {columns} FROM servers WHERE id = ?", guild_id):
        season, variant, daily_channel_id, public, threads, language, role_id, log_id, week = row
        return Server(
            season=season,
            daily_rules=VARIANTS.get(variant) or find_rules(),
            daily_channel_id=daily_channel_id,
            public_channels=tuple(map(int, public.split())),
            threads=bool(threads),
            language=language,
            league_role_id=role_id,
            log_channel_id=log_id,
            rotation=tuple(map(VARIANTS.get, week.split())) or Server().rotation,
        )
    return Server()


async def lock(transaction: Transaction, guild_id: int) -> Server:
    """Load a server, and keep others from changing it until the transaction ends."""
    sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET id = excluded.id"
    await transaction.execute(sql, guild_id)
    transaction.announce(Topic.SERVER, guild_id)
    return await load(transaction, guild_id)


async def save_setup(transaction: Transaction, guild_id: int, server: Server) -> None:
    sql = f"UPDATE servers SET {' = ?, '.join(_SETUP)} = ?, daily_channel_id = ? WHERE id = ?"
    await transaction.execute(
        sql,
        " ".join(map(str, server.public_channels)),
        int(server.threads),
        server.language,
        server.league_role_id,
        server.log_channel_id,
        " ".join(rules.key if rules else "-" for rules in server.rotation),
        server.daily_channel_id,
        guild_id,
    )


async def set_daily(
    transaction: Transaction, guild_id: int, rules: Rules, channel_id: int | None
) -> None:
    sql = """INSERT INTO servers (id, daily_variant, daily_channel_id) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET daily_variant = excluded.daily_variant, daily_channel_id = excluded.daily_channel_id"""
    await transaction.execute(sql, guild_id, rules.key, channel_id)
    transaction.announce(Topic.SERVER, guild_id)


async def end_season(transaction: Transaction, guild_id: int, season: int) -> bool:
    """False if that season has ended already."""
    await lock(transaction, guild_id)
    sql = "UPDATE servers SET season = season + 1 WHERE id = ? AND season = ?"
    return bool(await transaction.execute(sql, guild_id, season))


async def joined(reader: Reader) -> set[int]:
    return set(await fetch_column(reader, "SELECT id FROM servers WHERE joined = 1"))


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
