"""A game's moves are stored as a stack for Undo and Redo while it is open, then as one line.

An abandoned game is folded into one line too. If it is resumed, new steps are laid over that line,
and an Undo past them replays it from the deal.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeAlias

from bot.errors import UnreadableGame
from bot.model.game import Game
from bot.model.scene import Note
from bot.storage import codec
from bot.storage.database import Reader, Transaction, Writer, upsert
from bot.storage.scene_forms import decode_note, encode_note
from engine.cards import Cards, format_cards, parse_cards
from engine.deals import Deal
from engine.moves import Line, format_line, parse_line
from engine.play import IllegalMove, apply_line
from engine.position import Position
from engine.records import Record
from engine.variant import Variant


class Step(NamedTuple):
    before: Position
    line: Line
    note: Note | None


class Click(NamedTuple):
    """This click stands after any undos. An earlier version kept only its line."""

    line: Line
    moves: int | None = None
    """This is the table's count after it, in the table's unit and with whatever was undone."""
    at: int | None = None


_Stored: TypeAlias = tuple[str, int | None, int | None]
"""This is a click whose moves are unparsed, so that a damaged one cannot stop a game's end."""


@contextmanager
def _reading(game_id: int) -> Iterator[None]:
    try:
        yield
    except (IllegalMove, *codec.DAMAGE) as error:
        raise UnreadableGame(game_id) from error


async def begin(transaction: Transaction, game_id: int, deal: Deal) -> None:
    sql = """INSERT INTO records (game_id, deck, solution, prelude, board, line)
        VALUES (?, ?, ?, ?, ?, '')"""
    lines = format_line(deal.solution), format_line(deal.prelude)
    board = codec.encode_position(deal.board) if deal.board else None
    await transaction.execute(sql, game_id, format_cards(deal.deck), *lines, board)


async def push(transaction: Transaction, before: Game, line: Line, note: Note, at: int) -> None:
    """This takes the place of the click that Redo would have played."""
    sql = upsert("steps", "game_id, depth", "line, layout, note, moves, played_at")
    step = format_line(line), codec.encode_position(before.position), encode_note(note)
    spent = before.spent + before.cost_of(line)
    await transaction.execute(sql, before.id, before.depth, *step, spent, at)


async def step_at(reader: Reader, game: Game, depth: int) -> Step | None:
    sql = "SELECT layout, line, note FROM steps WHERE game_id = ? AND depth = ?"
    for layout, line, note in await reader.fetch(sql, game.id, depth):
        with _reading(game.id):
            before = codec.decode_position(game.rules, layout)
            return Step(before, parse_line(line), decode_note(note))
    clicks = await timeline_of(reader, game.id, standing=False)
    if not 0 <= depth < len(clicks):
        return None
    start = (await deal_of(reader, game)).start(game.rules)
    with _reading(game.id):
        earlier = tuple(move for click in clicks[:depth] for move in click.line)
        return Step(apply_line(game.rules, start, earlier), clicks[depth].line, None)


async def cut(transaction: Transaction, game_id: int, depth: int) -> None:
    await transaction.execute("DELETE FROM steps WHERE game_id = ? AND depth >= ?", game_id, depth)


async def fold(transaction: Transaction, game_id: int) -> None:
    """Have a game's steps give way to one line. If it is open, Undo and Redo go on working."""
    count = await transaction.number("SELECT depth + redos FROM games WHERE id = ?", game_id)
    clicks = (await _stored_clicks(transaction, game_id))[:count]
    line = " ".join(text for text, _moves, _at in clicks)
    sized = [(len(text.split()), moves, at) for text, moves, at in clicks]
    sql = "UPDATE records SET line = ?, clicks = ? WHERE game_id = ?"
    await transaction.execute(sql, line, json.dumps(sized, separators=(",", ":")), game_id)
    await cut(transaction, game_id, 0)


async def set_solution(writer: Writer, game_id: int, solution: Line) -> None:
    sql = "UPDATE records SET solution = ? WHERE game_id = ?"
    await writer.execute(sql, format_line(solution), game_id)


async def deal_of(reader: Reader, game: Game) -> Deal:
    sql = "SELECT deck, solution, prelude, board FROM records WHERE game_id = ?"
    rows = await reader.fetch(sql, game.id)
    with _reading(game.id):
        [(deck, solution, prelude, board)] = rows
        deal = codec.decode_deal(game.rules, deck, game.code, solution)
        start = codec.decode_position(game.rules, board) if board else None
        return replace(deal, prelude=parse_line(prelude), board=start)


async def sealed_decks(reader: Reader, rules: Variant, after_id: int, now: int) -> list[Cards]:
    sql = """SELECT DISTINCT deck FROM games JOIN records ON game_id = id
        WHERE id > ? AND variant = ? AND sealed_until > ?"""
    return list(map(parse_cards, await reader.column(sql, after_id, rules.key, now)))


async def timeline_of(reader: Reader, game_id: int, *, standing: bool = True) -> list[Click]:
    clicks = await _stored_clicks(reader, game_id, standing=standing)
    with _reading(game_id):
        return [Click(parse_line(text), moves, at) for text, moves, at in clicks]


async def clicks_of(reader: Reader, game_id: int) -> list[Line]:
    return [click.line for click in await timeline_of(reader, game_id)]


async def moves_of(reader: Reader, game_id: int) -> Line:
    return tuple(move for click in await clicks_of(reader, game_id) for move in click)


async def numbers_of(reader: Reader, game: Game) -> list[int]:
    """Return the table's count after each move that stands. A free draw leaves it as it was."""
    numbers: list[int] = []
    cost_of = game.cost_of
    for line, last, _at in await timeline_of(reader, game.id):
        first = len(numbers) if last is None else last - cost_of(line)
        numbers += (first + cost_of(line[: n + 1]) for n in range(len(line)))
    return numbers


async def record_of(reader: Reader, game: Game) -> Record:
    return Record.of(game.rules, await deal_of(reader, game), await moves_of(reader, game.id))


async def _stored_clicks(reader: Reader, game_id: int, *, standing: bool = False) -> list[_Stored]:
    """Unless only those `standing` are asked for, undone ones follow them."""
    # In this order, a game that ends or is folded between the two reads is still read whole.
    sql = "SELECT depth, line, moves, played_at FROM steps WHERE game_id = ?"
    steps = {depth: (text, n, at) for depth, text, n, at in await reader.fetch(sql, game_id)}
    sql = """SELECT line, clicks, depth, status = 'open' FROM games JOIN records ON game_id = id
        WHERE id = ?"""
    for line, sizes, depth, is_open in await reader.fetch(sql, game_id):
        with _reading(game_id):
            by_depth = dict(enumerate(_unfolded(line, sizes)))
        if is_open or not standing:
            by_depth |= steps
        clicks = [by_depth[each] for each in sorted(by_depth)]
        return clicks[:depth] if standing and is_open else clicks
    return []


def _unfolded(line: str, sizes: str) -> list[_Stored]:
    tokens = iter(line.split())
    sized = json.loads(sizes) if sizes else [(None, None, None)] if line else []
    return [(" ".join(islice(tokens, size)), moves, at) for size, moves, at in sized]
