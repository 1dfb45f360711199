"""A game's deal and moves: the stack for Undo and Redo while it is open, then one line."""

import json
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.errors import UnreadableGame
from bot.model.game import Game
from bot.model.scene import Note
from bot.storage import codec
from bot.storage.database import Reader, Row, Transaction
from engine.cards import format_cards
from engine.deals import Deal
from engine.moves import Line, format_line, parse_line
from engine.position import Position
from engine.records import Record


class Step(NamedTuple):
    before: Position
    line: Line
    note: Note | None


class Click(NamedTuple):
    """A click that stands after undos. An earlier version kept only its line."""

    line: Line
    moves: int | None = None
    """The table's count after it, which includes the moves that were undone."""
    at: int | None = None


async def begin(transaction: Transaction, game_id: int, deal: Deal) -> None:
    sql = "INSERT INTO records (game_id, deck, solution, prelude, line) VALUES (?, ?, ?, ?, '')"
    lines = format_line(deal.solution), format_line(deal.prelude)
    await transaction.execute(sql, game_id, format_cards(deal.deck), *lines)


async def push(
    transaction: Transaction,
    before: Game,
    line: Line,
    note: Note,
    at: int,
) -> None:
    """Takes the place of the click that Redo would have played."""
    sql = """
        INSERT INTO steps (game_id, depth, line, layout, note, moves, played_at)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game_id, depth) DO UPDATE SET
        line = excluded.line, layout = excluded.layout, note = excluded.note,
        moves = excluded.moves, played_at = excluded.played_at"""
    await transaction.execute(
        sql,
        before.id,
        before.depth,
        format_line(line),
        codec.encode_position(before.position),
        codec.encode_note(note),
        before.moves + len(line),
        at,
    )


async def step_at(reader: Reader, game: Game, depth: int) -> Step | None:
    sql = "SELECT layout, line, note FROM steps WHERE game_id = ? AND depth = ?"
    for layout, line, note in await reader.fetch(sql, game.id, depth):
        try:
            before = codec.decode_position(game.rules, layout)
            return Step(before, parse_line(line), codec.decode_note(note))
        except codec.DAMAGE as error:
            raise UnreadableGame(game.id) from error
    return None


async def cut(transaction: Transaction, game_id: int, depth: int) -> None:
    """Keep only the first `depth` clicks."""
    await transaction.execute("DELETE FROM steps WHERE game_id = ? AND depth >= ?", game_id, depth)


async def close(transaction: Transaction, game_id: int) -> None:
    """A finished game has no Undo, so its positions give way to its line."""
    steps = await _standing_steps(transaction, game_id)
    line = " ".join(line for line, *_ in steps)
    sized = [(len(line.split()), *rest) for line, *rest in steps]
    clicks = json.dumps(sized, separators=(",", ":"))
    sql = "UPDATE records SET line = ?, clicks = ? WHERE game_id = ?"
    await transaction.execute(sql, line, clicks, game_id)
    await cut(transaction, game_id, 0)


async def set_solution(transaction: Transaction, game_id: int, solution: Line) -> None:
    sql = "UPDATE records SET solution = ? WHERE game_id = ?"
    await transaction.execute(sql, format_line(solution), game_id)


async def deal_of(reader: Reader, game: Game) -> Deal:
    sql = "SELECT deck, solution, prelude FROM records WHERE game_id = ?"
    rows = await reader.fetch(sql, game.id)
    try:
        [(deck, solution, prelude)] = rows
        deal = codec.decode_deal(game.rules, (deck, game.code, solution))
        return replace(deal, prelude=parse_line(prelude))
    except codec.DAMAGE as error:
        raise UnreadableGame(game.id) from error


async def timeline_of(reader: Reader, game_id: int) -> list[Click]:
    # In this order, a game that ends between the two reads is still read whole.
    steps = await _standing_steps(reader, game_id)
    sql = "SELECT line, clicks FROM records WHERE game_id = ? AND line != ''"
    try:
        for whole, clicks in await reader.fetch(sql, game_id):
            moves = iter(parse_line(whole))
            sized = json.loads(clicks) if clicks else [(None, None, None)]
            return [Click(tuple(islice(moves, size)), count, at) for size, count, at in sized]
        return [Click(parse_line(line), count, at) for line, count, at in steps]
    except codec.DAMAGE as error:
        raise UnreadableGame(game_id) from error


async def clicks_of(reader: Reader, game_id: int) -> list[Line]:
    return [click.line for click in await timeline_of(reader, game_id)]


async def moves_of(reader: Reader, game_id: int) -> Line:
    return tuple(move for click in await clicks_of(reader, game_id) for move in click)


async def numbers_of(reader: Reader, game_id: int) -> list[int]:
    """The number that the table gave each move that stands."""
    numbers: list[int] = []
    for click in await timeline_of(reader, game_id):
        last = click.moves or len(numbers) + len(click.line)
        numbers += range(last - len(click.line) + 1, last + 1)
    return numbers


async def record_of(reader: Reader, game: Game) -> Record:
    """A record begins at the deal, so it includes any moves made before the player sat down."""
    deal = await deal_of(reader, game)
    return Record(game.rules, deal.deck, deal.prelude + await moves_of(reader, game.id))


async def _standing_steps(reader: Reader, game_id: int) -> list[Row]:
    sql = """SELECT line, moves, played_at FROM steps
        WHERE game_id = ? AND depth < (SELECT depth FROM games WHERE id = ?) ORDER BY depth"""
    return list(await reader.fetch(sql, game_id, game_id))
