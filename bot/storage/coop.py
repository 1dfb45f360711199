"""Stores a co-op game's guests."""

from collections.abc import Iterable

from bot.model.posts import TABLE
from bot.model.view import Crewmate
from bot.storage.database import Reader, Transaction, fetch_value
from bot.storage.outdating import names_member

names_member(TABLE, "SELECT game_id FROM crew WHERE user_id = ?")


async def set_invited(transaction: Transaction, game_id: int, user_ids: Iterable[int]) -> None:
    await transaction.execute("UPDATE crew SET invited = 0 WHERE game_id = ?", game_id)
    sql = """INSERT INTO crew (game_id, user_id, invited) VALUES (?, ?, 1)
        ON CONFLICT (game_id, user_id) DO UPDATE SET invited = 1"""
    await transaction.execute_many(sql, [(game_id, user_id) for user_id in user_ids])


async def credit(transaction: Transaction, game_id: int, user_id: int, moves: int) -> None:
    sql = """INSERT INTO crew (game_id, user_id, moves) VALUES (?, ?, ?)
        ON CONFLICT (game_id, user_id) DO UPDATE SET moves = crew.moves + excluded.moves"""
    await transaction.execute(sql, game_id, user_id, moves)


async def crew_of(reader: Reader, game_id: int) -> list[Crewmate]:
    """Return everyone but the player, whose moves are all the rest."""
    sql = "SELECT user_id, invited, moves FROM crew WHERE game_id = ? ORDER BY moves DESC, user_id"
    rows = await reader.fetch(sql, game_id)
    return [Crewmate(user_id, bool(invited), moves) for user_id, invited, moves in rows]


async def moves_as_guest(reader: Reader, user_id: int) -> int:
    return int(
        await fetch_value(reader, "SELECT SUM(moves) FROM crew WHERE user_id = ?", user_id) or 0
    )
