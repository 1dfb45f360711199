"""Making a move: one position in, the next one out."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from engine.cards import SUIT_SIZE, Cards
from engine.moves import DRAW, Area, Move
from engine.position import Position, cards_in
from engine.refusals import why_illegal
from engine.rules import Rules

T = TypeVar("T")


class IllegalMove(ValueError):
    """The message tells the player why."""


def apply(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a move, with the cards that turn or leave by themselves."""
    if reason := why_illegal(rules, position, move):
        raise IllegalMove(reason)
    return advance(rules, position, move)


def apply_line(rules: Rules, position: Position, line: Iterable[Move]) -> Position:
    for move in line:
        position = apply(rules, position, move)
    return position


def positions_along(rules: Rules, position: Position, line: Iterable[Move]) -> Iterator[Position]:
    """The given position, then the one after each move."""
    yield position
    for move in line:
        position = apply(rules, position, move)
        yield position


def advance(rules: Rules, position: Position, move: Move) -> Position:
    """`apply` without the check, for searches whose moves come from `legal_moves`."""
    after = _draw(rules, position) if move == DRAW else _carry(rules, position, move)
    if rules.foundations.whole_runs:
        for slot in range(len(after.columns)) if move == DRAW else (move.target.slot,):
            after = _clear_run(rules, after, slot)
    return after


def _draw(rules: Rules, position: Position) -> Position:
    stock, waste = position.stock, position.waste
    if not stock:
        return position._replace(stock=waste, waste=b"", stock_seen=True)
    if rules.draw:
        return position._replace(stock=stock[rules.draw :], waste=waste + stock[: rules.draw])
    columns = tuple(column + stock[n : n + 1] for n, column in enumerate(position.columns))
    return position._replace(columns=columns, stock=stock[len(columns) :])


def _carry(rules: Rules, position: Position, move: Move) -> Position:
    columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed = position
    (source, from_slot), (target, to_slot), size = move
    pile = cards_in(rules, position, move.source)
    rest, cards = pile[:-size], pile[-size:]

    if source is Area.COLUMN:
        columns = _with(columns, from_slot, rest)
        face_down = _turn_up(face_down, from_slot, rest)
    elif source is Area.WASTE:
        waste = rest
    elif source is Area.CELL:
        cells = _with(cells, from_slot, rest)
    else:
        foundations = _with(foundations, from_slot, len(rest))
        borrowed = bytes(sorted(borrowed + cards))

    if target is Area.COLUMN:
        columns = _with(columns, to_slot, columns[to_slot] + cards)
    elif target is Area.CELL:
        cells = _with(cells, to_slot, cards)
    else:
        foundations = _with(foundations, to_slot, foundations[to_slot] + 1)
        borrowed = borrowed.replace(cards, b"", 1)
    return Position(columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed)


def _clear_run(rules: Rules, position: Position, slot: int) -> Position:
    column = position.columns[slot]
    if len(column) - position.face_down[slot] < SUIT_SIZE:
        return position
    rest, run = column[:-SUIT_SIZE], column[-SUIT_SIZE:][::-1]
    for home, cards in enumerate(rules.foundation_runs):
        if cards == run and not position.foundations[home]:
            return position._replace(
                columns=_with(position.columns, slot, rest),
                face_down=_turn_up(position.face_down, slot, rest),
                foundations=_with(position.foundations, home, SUIT_SIZE),
            )
    return position


def _turn_up(face_down: tuple[int, ...], slot: int, column: Cards) -> tuple[int, ...]:
    if column and face_down[slot] == len(column):
        return _with(face_down, slot, len(column) - 1)
    return face_down


def _with(items: tuple[T, ...], slot: int, item: T) -> tuple[T, ...]:
    return (*items[:slot], item, *items[slot + 1 :])
