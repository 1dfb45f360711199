"""These queries keep the channels' tables, with their rounds, votes and records."""

from collections.abc import Collection, Sequence

from bot.contests.crowd.model import Ballot, Record, Round, Vote, parse_ballot
from bot.errors import Stale
from bot.model.counting import Streak
from bot.model.game import Game
from bot.model.posts import TABLE, Topic
from bot.model.request import GameRef, Request
from bot.storage.database import Reader, Row, Transaction, upsert
from bot.storage.outdating import names_member
from bot.storage.personal_data import MEMBER_COLUMNS

_ROUND = """round, deadline, began_at, last_closed_at,
    (SELECT user_id FROM crowd_votes AS v WHERE v.game_id = crowd_games.game_id AND is_lone = 1),
    lone_moves, lone_since"""

MEMBER_COLUMNS["crowd_votes"] = "user_id"
names_member(TABLE, "SELECT game_id FROM crowd_votes WHERE user_id = ?")


async def insert(transaction: Transaction, game: Game) -> None:
    sql = """INSERT INTO crowd_games (game_id, guild_id, channel_id) VALUES (?, ?, ?)
        ON CONFLICT DO NOTHING"""
    if not await transaction.execute(sql, game.id, game.guild_id, game.channel_id):
        raise Stale  # The channel got a table just then.


async def open_in_channel(reader: Reader, channel_id: int) -> int:
    sql = "SELECT game_id FROM crowd_games WHERE channel_id = ? AND won IS NULL"
    return await reader.number(sql, channel_id)


async def open_in_server(reader: Reader, guild_id: int) -> list[int]:
    """The one played last comes first."""
    sql = """SELECT game_id FROM crowd_games WHERE guild_id = ? AND won IS NULL
        ORDER BY last_closed_at DESC"""
    return await reader.column(sql, guild_id)


async def due_by(reader: Reader, until: int) -> Sequence[Row]:
    sql = "SELECT game_id, guild_id, deadline FROM crowd_games WHERE deadline <= ?"
    return await reader.fetch(sql, until)


async def round_of(reader: Reader, game_id: int) -> Round:
    sql = f"SELECT {_ROUND} FROM crowd_games WHERE game_id = ?"
    return next(map(Round._make, await reader.fetch(sql, game_id)), Round())


async def lock_round(transaction: Transaction, game: GameRef) -> Round:
    """Keep the round at this revision from closing, and other votes out, until the commit."""
    sql = f"""UPDATE crowd_games SET round = round WHERE game_id = ? AND revision <= ?
        RETURNING {_ROUND}"""
    for row in await transaction.fetch(sql, game.id, game.revision):
        return Round._make(row)
    raise Stale


async def set_deadline(transaction: Transaction, game_id: int, round_: Round) -> None:
    sql = "UPDATE crowd_games SET deadline = ?, began_at = ? WHERE game_id = ?"
    await transaction.execute(sql, round_.deadline, round_.began_at, game_id)


async def begin_round(
    transaction: Transaction, game_id: int, round_: Round, carriers: Collection[int]
) -> None:
    """The check is the database's, so that two processes cannot both close the round before."""
    sql = """UPDATE crowd_games SET round = ?, deadline = NULL, last_closed_at = ?,
        lone_moves = ?, lone_since = ?, revision = (SELECT revision FROM games WHERE id = game_id)
        WHERE game_id = ? AND round = ?"""
    values = round_.number, round_.last_closed_at, round_.lone_moves, round_.lone_since
    if not await transaction.execute(sql, *values, game_id, round_.number - 1):
        raise Stale
    sql = """UPDATE crowd_votes SET is_lone = CASE WHEN user_id = ? THEN 1 ELSE 0 END
        WHERE game_id = ? AND (is_lone = 1 OR user_id = ?)"""
    await transaction.execute(sql, round_.lone_id, game_id, round_.lone_id)
    sql = "UPDATE crowd_votes SET carried = carried + 1 WHERE game_id = ? AND user_id = ?"
    await transaction.execute_many(sql, [(game_id, user_id) for user_id in carriers])
    transaction.announce(Topic.GAME, game_id)


async def vote(
    transaction: Transaction, game_id: int, number: int, request: Request, ballot: Ballot
) -> None:
    """The same vote again keeps its place in the order."""
    sql = f"""{upsert("crowd_votes", "game_id, user_id", "ballot, round, voted_at")}
        WHERE (crowd_votes.ballot, crowd_votes.round) != (excluded.ballot, excluded.round)"""
    await transaction.execute(sql, game_id, request.user_id, str(ballot), number, request.at)
    transaction.announce(Topic.GAME, game_id)


async def votes_at(reader: Reader, game_id: int, since_round: int = 0) -> list[Vote]:
    """Those of members who have carried a move are returned however old they are."""
    sql = """SELECT user_id, ballot, round, voted_at, carried FROM crowd_votes
        WHERE game_id = ? AND (round >= ? OR carried > 0)"""
    rows = await reader.fetch(sql, game_id, since_round)
    return [Vote(user_id, parse_ballot(token), *rest) for user_id, token, *rest in rows]


async def note_end(
    transaction: Transaction, game_id: int, won: bool, against_par: int | None
) -> None:
    sql = "UPDATE crowd_games SET won = ?, against_par = ? WHERE game_id = ?"
    await transaction.execute(sql, int(won), against_par, game_id)


async def record_until(reader: Reader, guild_id: int, ended_at: int) -> Record:
    sql = """SELECT won, against_par FROM crowd_games
        WHERE guild_id = ? AND won IS NOT NULL AND last_closed_at <= ? ORDER BY last_closed_at"""
    rows = await reader.fetch(sql, guild_id, ended_at)
    wins = [bool(won) for won, _against in rows]
    best = min((against for _, against in rows if against is not None), default=None)
    return Record(len(rows), sum(wins), Streak.of(wins), best)
