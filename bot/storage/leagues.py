"""The league's weeks, and who has its role. Its points are counted from the dailies' games."""

from bot.model.league import Crown
from bot.storage.database import Reader, Transaction


async def open_week(transaction: Transaction, week_id: int, guild_id: int, monday: int) -> None:
    sql = "INSERT INTO leagues (id, guild_id, day) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    await transaction.execute(sql, week_id, guild_id, monday)


async def crown_in(reader: Reader, guild_id: int) -> Crown | None:
    sql = "SELECT guild_id, user_id, role_id FROM crowns WHERE guild_id = ?"
    return next(map(Crown._make, await reader.fetch(sql, guild_id)), None)


async def crowns_of(reader: Reader, user_id: int) -> list[Crown]:
    sql = "SELECT guild_id, user_id, role_id FROM crowns WHERE user_id = ?"
    return list(map(Crown._make, await reader.fetch(sql, user_id)))


async def set_crown(transaction: Transaction, guild_id: int, crown: Crown | None) -> None:
    await transaction.execute("DELETE FROM crowns WHERE guild_id = ?", guild_id)
    if crown:
        sql = "INSERT INTO crowns (guild_id, user_id, role_id) VALUES (?, ?, ?)"
        await transaction.execute(sql, *crown)
