"""A member has one lesson stored at most, and is offered one until their first move."""

from bot.contests.lesson.model import LESSON
from bot.storage.database import Reader, Transaction


async def forget(transaction: Transaction, player_id: int) -> None:
    sql = "DELETE FROM games WHERE player_id = ? AND kind = ?"
    await transaction.execute(sql, player_id, LESSON.key)


async def has_moved(reader: Reader, player_id: int) -> bool:
    return await reader.has("games", "player_id = ? AND moves > 0", player_id)
