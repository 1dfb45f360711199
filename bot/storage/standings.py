"""The leaderboards: one row a player on each board, kept up to date as games are played."""

from collections.abc import Iterable

from bot.model.boards import Board, Measure, Standing, entries_of
from bot.model.game import Game
from bot.model.terms import Aids
from bot.storage.database import Reader, Row, Transaction, fetch_value

_INSERT = """
    INSERT INTO standings
        (guild_id, board, player_id, score, tiebreak, achieved_at, hints, undos, suggestions)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player_id, guild_id, board) DO UPDATE SET"""
_KEEP_BEST = f"""{_INSERT}
    score = excluded.score, tiebreak = excluded.tiebreak, achieved_at = excluded.achieved_at,
    hints = excluded.hints, undos = excluded.undos, suggestions = excluded.suggestions
    WHERE (excluded.score, excluded.tiebreak) < (standings.score, standings.tiebreak)"""
_ADD_WIN = f"""{_INSERT}
    score = standings.score - 1, achieved_at = excluded.achieved_at,
    tiebreak = CASE WHEN excluded.tiebreak < standings.tiebreak
        THEN excluded.tiebreak ELSE standings.tiebreak END"""
_SHOWN = "player_id, ABS(score), tiebreak, hints, undos, suggestions"


async def enter(transaction: Transaction, games: Iterable[Game]) -> None:
    """Enter games' peaks, oldest first. A win is added to the count, so enter each just once."""
    rows: dict[str, list[Row]] = {}
    for game in games:
        if game.guild_id is None:
            continue
        for board, score, tiebreak, aids in entries_of(game.result, game.guild_id, game.season):
            key = game.guild_id, board.name, game.player_id
            rows.setdefault(_ADD_WIN if board.measure is Measure.WINS else _KEEP_BEST, []).append(
                (*key, score, tiebreak, game.peak.at, *(aids or (None, None, None)))
            )
    for sql, batch in rows.items():
        await transaction.execute_many(sql, batch)


async def clear(transaction: Transaction, guild_id: int, player_id: int) -> None:
    sql = "DELETE FROM standings WHERE player_id = ? AND guild_id = ?"
    await transaction.execute(sql, player_id, guild_id)


async def size(reader: Reader, board: Board) -> int:
    sql = "SELECT COUNT(*) FROM standings WHERE guild_id = ? AND board = ?"
    return int(await fetch_value(reader, sql, board.guild_id, board.name))


async def with_results(reader: Reader, boards: list[Board]) -> list[Board]:
    """Those of the boards that have a row, found in one query."""
    probes = ["EXISTS (SELECT 1 FROM standings WHERE guild_id = ? AND board = ?)"] * len(boards)
    values = (value for board in boards for value in (board.guild_id, board.name))
    [found] = await reader.fetch(f"SELECT {', '.join(probes)}", *values)
    return [board for board, has_row in zip(boards, found, strict=True) if has_row]


async def page(reader: Reader, board: Board, offset: int, limit: int) -> list[Standing]:
    sql = f"""SELECT {_SHOWN} FROM standings WHERE guild_id = ? AND board = ?
        ORDER BY score, tiebreak, achieved_at, player_id LIMIT ? OFFSET ?"""
    rows = await reader.fetch(sql, board.guild_id, board.name, limit, offset)
    return [_decode((place, *row)) for place, row in enumerate(rows, offset + 1)]


async def standing_of(reader: Reader, board: Board, player_id: int) -> Standing | None:
    sql = f"""
        SELECT (
            SELECT COUNT(*) FROM standings AS other
            WHERE other.guild_id = own.guild_id AND other.board = own.board
                AND (other.score, other.tiebreak, other.achieved_at, other.player_id)
                    <= (own.score, own.tiebreak, own.achieved_at, own.player_id)
        ), {_SHOWN}
        FROM standings AS own WHERE player_id = ? AND guild_id = ? AND board = ?"""
    return next(map(_decode, await reader.fetch(sql, player_id, board.guild_id, board.name)), None)


def _decode(row: Row) -> Standing:
    place, player_id, score, tiebreak, *aids = row
    return Standing(place, player_id, score, tiebreak, None if aids[0] is None else Aids(*aids))
