"""These queries keep the puzzles, where each is posted, and players' first tries."""

from collections.abc import Iterable

from bot.contests.puzzle.model import POINTS, PUZZLE_POST, Solver
from bot.model.game import Game
from bot.model.request import Request
from bot.storage import codec
from bot.storage.database import Reader, Transaction, Writer, upsert
from bot.storage.games import DEPARTED
from bot.storage.outdating import shows_games
from bot.storage.personal_data import MEMBER_COLUMNS
from engine.cards import format_cards
from engine.grade import Grade
from engine.puzzles.judge import Puzzle, format_puzzle, parse_puzzle

_TRIES = """puzzle_tries AS tries JOIN games ON games.id = game_id
    JOIN puzzles ON puzzles.id = puzzle_id"""
_SOLVED = "status = 'won' AND practice IS NULL"
_MISSED = "withdrawn = 0 AND (practice IS NOT NULL OR (status = 'given-up' AND moves > 0))"
"""Nobody is blamed for a puzzle in which the judge has been unsure."""

MEMBER_COLUMNS["puzzle_tries"] = "player_id"
shows_games(PUZZLE_POST, "SELECT guild_id, contest_id FROM {games}")


async def add(transaction: Transaction, puzzles: Iterable[Puzzle]) -> None:
    """Add puzzles of proven length. A deal gives one at most, since its others are much alike."""
    sql = """INSERT INTO puzzles (id, level, record, measured) VALUES (?, ?, ?, 1)
        ON CONFLICT DO NOTHING"""
    await transaction.execute_many(sql, [(id_of(p), p.level, format_puzzle(p)) for p in puzzles])


async def unmeasured(reader: Reader) -> list[int]:
    """Find puzzles whose solution may not be the shortest. Those that were offered come first."""
    sql = "SELECT id FROM puzzles WHERE measured = 0 ORDER BY offered DESC"
    return await reader.column(sql)


async def note_measured(writer: Writer, puzzle_id: int, puzzle: Puzzle | None) -> None:
    """With no puzzle, its length could not be proven: it keeps its results, but is not offered."""
    if puzzle:
        sql = "UPDATE puzzles SET level = ?, record = ?, measured = 1 WHERE id = ?"
        await writer.execute(sql, puzzle.level, format_puzzle(puzzle), puzzle_id)
    else:
        await writer.execute("UPDATE puzzles SET measured = -1 WHERE id = ?", puzzle_id)


def id_of(puzzle: Puzzle) -> int:
    return codec.deck_id(format_cards(puzzle.deal.deck))


async def load(reader: Reader, puzzle_id: int) -> Puzzle | None:
    """Return None for a puzzle that is missing or damaged."""
    record = await reader.value("SELECT record FROM puzzles WHERE id = ?", puzzle_id)
    try:
        return parse_puzzle(record)
    except codec.DAMAGE:
        return None


async def level_of(reader: Reader, puzzle_id: int) -> Grade:
    return Grade(await reader.value("SELECT level FROM puzzles WHERE id = ?", puzzle_id))


async def pick(reader: Reader, request: Request, level: Grade) -> int:
    """Pick one that the player has not tried, if possible new to the server and near the level.

    Those that others have had go first, so that only the keenest player calls for more mining.
    """
    sql = """SELECT id FROM puzzles WHERE withdrawn = 0 AND measured >= 0
        AND id NOT IN (SELECT puzzle_id FROM puzzle_tries WHERE player_id = ?)
        ORDER BY id IN (SELECT puzzle_id FROM puzzle_posts WHERE guild_id = ?),
            level != ?, level != 'medium', measured DESC, offered DESC, RANDOM() LIMIT 1"""
    return await reader.number(sql, request.user_id, request.guild_id, level)


async def mark_offered(writer: Writer, puzzle_id: int) -> None:
    await writer.execute("UPDATE puzzles SET offered = 1 WHERE id = ?", puzzle_id)


async def withdraw(writer: Writer, puzzle_id: int) -> None:
    await writer.execute("UPDATE puzzles SET withdrawn = 1 WHERE id = ?", puzzle_id)


async def reserves(reader: Reader) -> dict[Grade, int]:
    sql = """SELECT level, COUNT(*) FROM puzzles
        WHERE offered = 0 AND withdrawn = 0 AND measured >= 0 GROUP BY level"""
    return dict.fromkeys(Grade, 0) | {Grade(row[0]): row[1] for row in await reader.fetch(sql)}


async def note_post(
    transaction: Transaction, guild_id: int, puzzle_id: int, asked: Grade | None
) -> None:
    sql = upsert("puzzle_posts", "guild_id, puzzle_id", "asked_level")
    await transaction.execute(sql, guild_id, puzzle_id, asked)


async def level_of_post(reader: Reader, guild_id: int | None, puzzle_id: int) -> Grade | None:
    """Return the level that a post was asked for at, if one was named."""
    sql = "SELECT asked_level FROM puzzle_posts WHERE guild_id = ? AND puzzle_id = ?"
    asked = await reader.value(sql, guild_id, puzzle_id)
    return Grade(asked) if asked else None


async def level_of_try(reader: Reader, player_id: int, puzzle_id: int) -> Grade | None:
    """Return the level that a player's puzzle was asked for at, if one was named."""
    sql = "SELECT asked_level FROM puzzle_tries WHERE player_id = ? AND puzzle_id = ?"
    asked = await reader.value(sql, player_id, puzzle_id)
    return Grade(asked) if asked else None


async def has_tried(reader: Reader, player_id: int, puzzle_id: int) -> bool:
    return await reader.has("puzzle_tries", "player_id = ? AND puzzle_id = ?", player_id, puzzle_id)


async def claim_first_try(transaction: Transaction, game: Game, asked: Grade | None) -> bool:
    """Return false if another game has it."""
    sql = """INSERT INTO puzzle_tries (player_id, puzzle_id, game_id, guild_id, asked_level)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
    values = game.player_id, game.contest_id, game.id, game.guild_id, asked
    return bool(await transaction.execute(sql, *values))


async def note_miss(transaction: Transaction, game: Game) -> None:
    sql = "UPDATE puzzle_tries SET missed_at = ? WHERE game_id = ? AND missed_at IS NULL"
    await transaction.execute(sql, game.updated_at, game.id)


async def results_of(reader: Reader, player_id: int) -> list[bool]:
    """Say whether each first try solved its puzzle, in the order in which they were decided."""
    sql = f"""SELECT {_SOLVED} FROM {_TRIES}
        WHERE tries.player_id = ? AND (({_SOLVED}) OR ({_MISSED}))
        ORDER BY COALESCE(missed_at, ended_at, updated_at), game_id"""
    return list(map(bool, await reader.column(sql, player_id)))


async def results_in(reader: Reader, guild_id: int, puzzle_id: int) -> tuple[list[int], int]:
    """Return who in a server solved a puzzle first time, earliest first, and how many missed."""
    sql = f"""SELECT tries.player_id, {_SOLVED} FROM {_TRIES}
        WHERE tries.guild_id = ? AND puzzle_id = ? AND struck = 0
        AND (({_SOLVED}) OR ({_MISSED})) ORDER BY ended_at, game_id"""
    rows = await reader.fetch(sql, guild_id, puzzle_id)
    solvers = [player_id for player_id, solved in rows if solved]
    return solvers, len(rows) - len(solvers)


async def solvers(reader: Reader, guild_id: int, season: int) -> list[Solver]:
    """The most points come first and, of two with as many, the one who got there first."""
    points = " ".join(f"WHEN '{level}' THEN {worth}" for level, worth in POINTS.items())
    sql = f"""SELECT tries.player_id, SUM(CASE level {points} END) AS points, COUNT(*) FROM {_TRIES}
        WHERE tries.guild_id = ? AND season = ? AND struck = 0 AND {_SOLVED}
        AND NOT {DEPARTED}
        GROUP BY tries.player_id ORDER BY points DESC, MAX(ended_at), tries.player_id"""
    rows = await reader.fetch(sql, guild_id, season)
    return [Solver(place, *row) for place, row in enumerate(rows, 1)]
