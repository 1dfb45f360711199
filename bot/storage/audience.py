"""The other people at a table: spectators with their votes and cheers, and the co-op crew."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.game import Game, Request
from bot.storage.database import Reader, Transaction
from engine.moves import Move, parse_move


class Suggestion(NamedTuple):
    move: Move
    votes: int


class Crewmate(NamedTuple):
    user_id: int
    invited: bool
    moves: int


async def vote(transaction: Transaction, game: Game, request: Request, move: Move) -> None:
    """A vote is for one revision, so it lapses by itself when the position changes."""
    sql = """
        INSERT INTO spectators (game_id, user_id, vote, vote_revision, voted_at)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT (game_id, user_id) DO UPDATE SET
        vote = excluded.vote, vote_revision = excluded.vote_revision,
        voted_at = excluded.voted_at"""
    await transaction.execute(sql, game.id, request.user_id, str(move), game.revision, request.at)


async def cheer(transaction: Transaction, game_id: int, user_id: int) -> bool:
    """False if they had cheered already."""
    sql = """INSERT INTO spectators (game_id, user_id, cheered) VALUES (?, ?, 1)
        ON CONFLICT (game_id, user_id) DO UPDATE SET cheered = 1 WHERE spectators.cheered = 0"""
    return bool(await transaction.execute(sql, game_id, user_id))


async def suggestions(reader: Reader, game: Game) -> list[Suggestion]:
    sql = """SELECT vote, COUNT(*) FROM spectators WHERE game_id = ? AND vote_revision = ?
        GROUP BY vote ORDER BY COUNT(*) DESC, MIN(voted_at), vote LIMIT 3"""
    rows = await reader.fetch(sql, game.id, game.revision)
    return [Suggestion(parse_move(token), votes) for token, votes in rows]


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
    """Everyone but the player, whose moves are all the rest."""
    sql = "SELECT user_id, invited, moves FROM crew WHERE game_id = ? ORDER BY moves DESC, user_id"
    rows = await reader.fetch(sql, game_id)
    return [Crewmate(user_id, bool(invited), moves) for user_id, invited, moves in rows]
