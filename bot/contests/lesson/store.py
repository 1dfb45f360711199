"""A member has one lesson stored at most."""

from bot.contests.lesson.model import LESSON
from bot.storage.database import Transaction


async def forget(transaction: Transaction, player_id: int) -> None:
    sql = "DELETE FROM games WHERE player_id = ? AND kind = ?"
    await transaction.execute(sql, player_id, LESSON.key)
