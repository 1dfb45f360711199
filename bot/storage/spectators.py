"""These queries keep votes, cheers and guests. A vote lapses with its revision unless carried."""

from collections import defaultdict
from collections.abc import Iterable

from bot.model.choice import Choice, parse_choice
from bot.model.game import Game
from bot.model.posts import TABLE, Topic
from bot.model.request import Request
from bot.model.view import Crewmate, Suggestion
from bot.storage.database import Reader, Transaction, upsert
from bot.storage.outdating import names_member

names_member(
    TABLE,
    """SELECT game_id FROM spectators JOIN games ON id = game_id
    WHERE user_id = ? AND (cheered = 1 OR vote_revision = revision)""",
)
names_member(TABLE, "SELECT game_id FROM crew WHERE user_id = ?")


async def vote(transaction: Transaction, game: Game, request: Request, move: Choice) -> None:
    sql = upsert("spectators", "game_id, user_id", "vote, vote_revision, voted_at")
    await transaction.execute(sql, game.id, request.user_id, str(move), game.revision, request.at)
    transaction.announce(Topic.GAME, game.id)


async def carry_votes(
    transaction: Transaction, before: Game, revision: int, kept: Iterable[Choice]
) -> None:
    sql = """UPDATE spectators SET vote_revision = ?
        WHERE game_id = ? AND vote_revision = ? AND vote = ?"""
    rows = [(revision, before.id, before.revision, str(choice)) for choice in kept]
    await transaction.execute_many(sql, rows)


async def drop_votes(transaction: Transaction, game_id: int) -> None:
    await transaction.execute("DELETE FROM spectators WHERE game_id = ? AND cheered = 0", game_id)
    sql = """UPDATE spectators SET vote = NULL, vote_revision = NULL, voted_at = NULL
        WHERE game_id = ?"""
    await transaction.execute(sql, game_id)


async def cheer(transaction: Transaction, game_id: int, user_id: int, at: int = 0) -> bool:
    """Return false if they had cheered already."""
    sql = upsert("spectators", "game_id, user_id", "cheered, cheered_at")
    sql += " WHERE spectators.cheered = 0"
    if is_new := bool(await transaction.execute(sql, game_id, user_id, 1, at)):
        transaction.announce(Topic.GAME, game_id)
    return is_new


async def suggestions(reader: Reader, game: Game) -> list[Suggestion]:
    """The most voted for comes first, and of equals the earliest."""
    sql = """SELECT vote, user_id FROM spectators WHERE game_id = ? AND vote_revision = ?
        ORDER BY voted_at, user_id"""
    voters = defaultdict(list)
    for token, user_id in await reader.fetch(sql, game.id, game.revision):
        voters[token].append(user_id)
    found = (Suggestion(parse_choice(t), len(ids), tuple(ids)) for t, ids in voters.items())
    return sorted(found, key=lambda suggestion: -suggestion.votes)


async def latest_cheerers(reader: Reader, game_id: int, limit: int) -> list[int]:
    sql = """SELECT user_id FROM spectators WHERE game_id = ? AND cheered = 1
        ORDER BY cheered_at DESC, user_id LIMIT ?"""
    return await reader.column(sql, game_id, limit)


async def set_invited(transaction: Transaction, game_id: int, user_ids: Iterable[int]) -> None:
    await transaction.execute("UPDATE crew SET invited = 0 WHERE game_id = ?", game_id)
    sql = upsert("crew", "game_id, user_id", "invited")
    await transaction.execute_many(sql, [(game_id, user_id, 1) for user_id in user_ids])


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
    return await reader.number("SELECT SUM(moves) FROM crew WHERE user_id = ?", user_id)
