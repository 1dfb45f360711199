"""The leaderboards: one row a player on each board, kept up to date as games are played."""

from collections.abc import Iterable

from bot.model.boards import Board, Measure, Period, Standing
from bot.model.game import Game
from bot.storage.database import Reader, Transaction, fetch_value

_INSERT = """
    INSERT INTO standings (guild_id, board, player_id, score, tiebreak, achieved_at)
    VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player_id, guild_id, board) DO UPDATE SET"""
_KEEP_BEST = f"""{_INSERT}
    score = excluded.score, tiebreak = excluded.tiebreak, achieved_at = excluded.achieved_at
    WHERE (excluded.score, excluded.tiebreak) < (standings.score, standings.tiebreak)"""
_ADD_WIN = f"""{_INSERT}
    score = standings.score - 1, achieved_at = excluded.achieved_at,
    tiebreak = CASE WHEN excluded.tiebreak < standings.tiebreak
        THEN excluded.tiebreak ELSE standings.tiebreak END"""


async def enter(transaction: Transaction, games: Iterable[Game]) -> None:
    """Enter games' peaks, oldest first. A win is added to the count, so enter each just once."""
    bests, wins = [], []
    for game in games:
        cards, moves, time, _ = game.peak
        bests += _rows(game, Measure.CARDS, -cards, moves)
        if cards == game.rules.size:
            bests += _rows(game, Measure.TIME, time, moves) + _rows(
                game, Measure.MOVES, moves, time
            )
            wins += _rows(game, Measure.WINS, -1, time)
    for sql, rows in ((_KEEP_BEST, bests), (_ADD_WIN, wins)):
        if rows:
            await transaction.execute_many(sql, rows)


def _rows(game: Game, measure: Measure, score: int, tiebreak: int) -> list[tuple[int | str, ...]]:
    if game.guild_id is None:
        return []
    at = game.peak.at
    boards = (Board(game.guild_id, game.season, game.rules, measure, p, at) for p in Period)
    return [(game.guild_id, board.name, game.player_id, score, tiebreak, at) for board in boards]


async def clear(transaction: Transaction, guild_id: int, player_id: int) -> None:
    sql = "DELETE FROM standings WHERE player_id = ? AND guild_id = ?"
    await transaction.execute(sql, player_id, guild_id)


async def size(reader: Reader, board: Board) -> int:
    sql = "SELECT COUNT(*) FROM standings WHERE guild_id = ? AND board = ?"
    return int(await fetch_value(reader, sql, board.guild_id, board.name))


async def page(reader: Reader, board: Board, offset: int, limit: int) -> list[Standing]:
    sql = """SELECT player_id, ABS(score), tiebreak FROM standings WHERE guild_id = ? AND board = ?
        ORDER BY score, tiebreak, achieved_at, player_id LIMIT ? OFFSET ?"""
    rows = await reader.fetch(sql, board.guild_id, board.name, limit, offset)
    return [Standing(place, *row) for place, row in enumerate(rows, offset + 1)]


async def standing_of(reader: Reader, board: Board, player_id: int) -> Standing | None:
    sql = """
        SELECT (
            SELECT COUNT(*) FROM standings AS other
            WHERE other.guild_id = own.guild_id AND other.board = own.board
                AND (other.score, other.tiebreak, other.achieved_at, other.player_id)
                    <= (own.score, own.tiebreak, own.achieved_at, own.player_id)
        ), player_id, ABS(score), tiebreak
        FROM standings AS own WHERE player_id = ? AND guild_id = ? AND board = ?"""
    rows = await reader.fetch(sql, player_id, board.guild_id, board.name)
    return Standing(*rows[0]) if rows else None
