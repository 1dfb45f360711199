"""A game's deal and moves: the undo stack while it is open, and one line once it is over."""

from bot.errors import UnreadableGame
from bot.game import Game
from bot.storage import codec
from bot.storage.database import Reader, Transaction, fetch_value
from engine.cards import format_cards
from engine.deals import Deal
from engine.moves import Line, format_line, parse_line
from engine.position import Position
from engine.records import Record


async def begin(transaction: Transaction, game_id: int, deal: Deal) -> None:
    sql = "INSERT INTO records (game_id, deck, solution, line) VALUES (?, ?, ?, '')"
    await transaction.execute(sql, game_id, format_cards(deal.deck), format_line(deal.solution))


async def push(transaction: Transaction, before: Game, line: Line) -> None:
    sql = "INSERT INTO steps (game_id, depth, line, layout) VALUES (?, ?, ?, ?)"
    layout = codec.encode_position(before.position)
    await transaction.execute(sql, before.id, before.depth, format_line(line), layout)


async def step(reader: Reader, game: Game, depth: int) -> tuple[Position, Line] | None:
    """The position before a click, and that click's moves."""
    sql = "SELECT layout, line FROM steps WHERE game_id = ? AND depth = ?"
    for layout, line in await reader.fetch(sql, game.id, depth):
        try:
            return codec.decode_position(game.rules, layout), parse_line(line)
        except codec.DAMAGE as error:
            raise UnreadableGame(game.id) from error
    return None


async def cut(transaction: Transaction, game_id: int, depth: int) -> None:
    """Keep only the first `depth` clicks."""
    await transaction.execute("DELETE FROM steps WHERE game_id = ? AND depth >= ?", game_id, depth)


async def close(transaction: Transaction, game_id: int) -> None:
    """A finished game has no Undo, so its positions give way to its line."""
    line = " ".join(await _clicks(transaction, game_id))
    await transaction.execute("UPDATE records SET line = ? WHERE game_id = ?", line, game_id)
    await cut(transaction, game_id, 0)


async def set_solution(transaction: Transaction, game_id: int, solution: Line) -> None:
    sql = "UPDATE records SET solution = ? WHERE game_id = ?"
    await transaction.execute(sql, format_line(solution), game_id)


async def deal_of(reader: Reader, game: Game) -> Deal:
    rows = await reader.fetch("SELECT deck, solution FROM records WHERE game_id = ?", game.id)
    try:
        return codec.decode_deal(game.rules, (rows[0][0], game.code, rows[0][1]))
    except codec.DAMAGE as error:
        raise UnreadableGame(game.id) from error


async def clicks_of(reader: Reader, game_id: int) -> list[Line]:
    """The moves that stand after undos: a line a click, or one in all for a finished game."""
    # In this order, a game that ends between the two reads is still read whole.
    clicks = await _clicks(reader, game_id)
    whole = await fetch_value(reader, "SELECT line FROM records WHERE game_id = ?", game_id)
    try:
        return [parse_line(text) for text in ([whole] if whole else clicks)]
    except codec.DAMAGE as error:
        raise UnreadableGame(game_id) from error


async def moves_of(reader: Reader, game_id: int) -> Line:
    return tuple(move for click in await clicks_of(reader, game_id) for move in click)


async def record_of(reader: Reader, game: Game) -> Record:
    moves = await moves_of(reader, game.id)
    return Record(game.rules, (await deal_of(reader, game)).deck, moves)


async def _clicks(reader: Reader, game_id: int) -> list[str]:
    rows = await reader.fetch("SELECT line FROM steps WHERE game_id = ? ORDER BY depth", game_id)
    return [line for (line,) in rows]
