"""The leaderboards follow games as they are played, with a row for each player on each."""

from collections import defaultdict
from operator import attrgetter

from bot.model.boards import Board, Measure, Period, Standing, entries_of
from bot.model.clock import DAY
from bot.model.counting import Results
from bot.model.game import Game
from bot.model.terms import Aids
from bot.storage import results, servers
from bot.storage.database import Database, Reader, Row, Transaction, placeholders, upsert
from bot.storage.games import THEIRS

_KEY = "guild_id, board, player_id"
_RANKED = "tier, score, tiebreak, achieved_at, hints, undos, suggestions, peeks"
_KEEP_BEST = f"""{upsert("standings", _KEY, _RANKED)}
    WHERE (excluded.tier, excluded.score, excluded.tiebreak)
        < (standings.tier, standings.score, standings.tiebreak)"""
_ADD_WIN = f"""INSERT INTO standings ({_KEY}, {_RANKED}) VALUES ({placeholders(11)})
    ON CONFLICT ({_KEY}) DO UPDATE SET
    tier = standings.tier + excluded.tier, score = standings.score - 1,
    achieved_at = excluded.achieved_at,
    tiebreak = CASE WHEN excluded.tiebreak < standings.tiebreak
        THEN excluded.tiebreak ELSE standings.tiebreak END"""
_LAST_MONTH_REACHES = 64 * DAY
"""No command shows an older week or month, so a recount leaves those out."""
_SHOWN = "player_id, ABS(score), tiebreak, -tier, hints, undos, suggestions, peeks"
_ORDER = "{0}.tier, {0}.score, {0}.tiebreak, {0}.achieved_at, {0}.player_id"


async def enter(transaction: Transaction, game: Game) -> None:
    """A win is added to the count, so enter each only once."""
    if game.guild_id:
        await _enter(transaction, game.guild_id, game.season, [game])


async def recount(transaction: Transaction, guild_id: int, player_id: int) -> None:
    sql = "DELETE FROM standings WHERE player_id = ? AND guild_id = ?"
    await transaction.execute(sql, player_id, guild_id)
    sql = f"SELECT DISTINCT season FROM games WHERE {THEIRS}"
    in_season = f"{THEIRS} AND season = ? AND struck = 0 AND peak_cards > 0"
    for season in await transaction.column(sql, player_id, guild_id):
        found = await results.where(transaction, in_season, player_id, guild_id, season)
        placed = [each for each in found if each.is_placed and not each.kind.is_contest]
        await _enter(transaction, guild_id, season, sorted(placed, key=attrgetter("peak.at")))


async def _enter(transaction: Transaction, guild_id: int, season: int, in_order: Results) -> None:
    timetable = await servers.timetable_of(transaction, guild_id)
    rows = defaultdict(list)
    for result in in_order:
        is_old = result.peak.at < in_order[-1].peak.at - _LAST_MONTH_REACHES
        periods = [Period.ALL] if is_old else [Period.WEEK, Period.MONTH, Period.ALL]
        for board, *ranks, aids in entries_of(result, guild_id, season, timetable, periods):
            shown = (aids.hints, aids.undos, aids.suggestions, aids.peeks) if aids else [None] * 4
            row = guild_id, board.name, result.player_id, *ranks, result.peak.at, *shown
            rows[_ADD_WIN if board.measure is Measure.WINS else _KEEP_BEST].append(row)
    for sql, batch in rows.items():
        await transaction.execute_many(sql, batch)


async def recount_untiered(database: Database) -> None:
    """Place by today's rule the rows that were stored before unaided wins stood first."""
    sql = "SELECT DISTINCT guild_id, player_id FROM standings WHERE tier IS NULL"
    for guild_id, player_id in await database.fetch(sql):
        async with database.transaction() as transaction:
            # Of two processes that start together, only the one that deletes the rows counts them.
            sql = "DELETE FROM standings WHERE guild_id = ? AND player_id = ? AND tier IS NULL"
            if await transaction.execute(sql, guild_id, player_id):
                await recount(transaction, guild_id, player_id)


async def size(reader: Reader, board: Board) -> int:
    sql = "SELECT COUNT(*) FROM standings WHERE guild_id = ? AND board = ?"
    return await reader.number(sql, board.guild_id, board.name)


async def with_results(reader: Reader, boards: list[Board]) -> list[Board]:
    probes = ["EXISTS (SELECT 1 FROM standings WHERE guild_id = ? AND board = ?)"] * len(boards)
    values = (value for board in boards for value in (board.guild_id, board.name))
    [found] = await reader.fetch(f"SELECT {', '.join(probes)}", *values)
    return [board for board, has_row in zip(boards, found, strict=True) if has_row]


async def page(reader: Reader, board: Board, offset: int, limit: int) -> list[Standing]:
    sql = f"""SELECT {_SHOWN} FROM standings WHERE guild_id = ? AND board = ?
        ORDER BY {_ORDER.format("standings")} LIMIT ? OFFSET ?"""
    rows = await reader.fetch(sql, board.guild_id, board.name, limit, offset)
    return [_decode((place, *row)) for place, row in enumerate(rows, offset + 1)]


async def standing_of(reader: Reader, board: Board, player_id: int) -> Standing | None:
    sql = f"""
        SELECT (
            SELECT COUNT(*) FROM standings AS other
            WHERE other.guild_id = own.guild_id AND other.board = own.board
                AND ({_ORDER.format("other")}) <= ({_ORDER.format("own")})
        ), {_SHOWN}
        FROM standings AS own WHERE player_id = ? AND guild_id = ? AND board = ?"""
    return next(map(_decode, await reader.fetch(sql, player_id, board.guild_id, board.name)), None)


async def note_place(transaction: Transaction, won: Game) -> None:
    """Keep the place that a win has left its player in, which stays true when others pass them."""
    guild_id = won.guild_id
    if guild_id and won.season == (await servers.load(transaction, guild_id)).season:
        board = Board(guild_id, won.season, won.rules, Measure.TIME, Period.ALL, 0, won.live)
        if standing := await standing_of(transaction, board, won.player_id):
            sql = "UPDATE records SET place = ? WHERE game_id = ?"
            await transaction.execute(sql, standing.place, won.id)


async def place_of(reader: Reader, game_id: int) -> int:
    return await reader.number("SELECT place FROM records WHERE game_id = ?", game_id)


def _decode(row: Row) -> Standing:
    ranks, aids = row[:5], row[5:]
    return Standing._make((*ranks, None if aids[0] is None else Aids(*aids)))
