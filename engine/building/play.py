"""These functions deal a building game, and make its moves."""

from typing import TypeVar

from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Cards
from engine.moves import DRAW, Area, Move
from engine.piles import cards_in
from engine.position import Position

T = TypeVar("T")


def dealing_order(rules: BuildingRules) -> list[int]:
    """List the column that each dealt card goes to: row by row, skipping full columns."""
    heights = rules.tableau.deal
    rows = range(max(heights))
    return [slot for row in rows for slot, height in enumerate(heights) if row < height]


def opening(rules: BuildingRules, deck: Cards) -> Position:
    if rules.foundations.predealt:
        deck = bytes(card for card in deck if rules.level(card) > 0)
    order = dealing_order(rules)
    columns = [bytearray() for _ in rules.tableau.deal]
    for slot, card in zip(order, deck, strict=False):
        columns[slot].append(card)
    return Position(
        columns=tuple(map(bytes, columns)),
        face_down=tuple(len(column) - 1 if rules.tableau.face_down else 0 for column in columns),
        foundations=(int(rules.foundations.predealt),) * len(rules.foundation_suits),
        cells=(b"",) * rules.cells,
        stock=deck[len(order) :],
    )


def advance(rules: BuildingRules, position: Position, move: Move) -> Position:
    after = _draw(rules, position) if move == DRAW else _carry(rules, position, move)
    if rules.foundations.whole_runs:
        for slot in range(len(after.columns)) if move == DRAW else (move.target.slot,):
            after = _clear_run(rules, after, slot)
    return after


def _draw(rules: BuildingRules, position: Position) -> Position:
    columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed = position[:8]
    if not stock:
        stock, waste, stock_seen = waste, b"", True
    elif rules.draw:
        stock, waste = stock[rules.draw :], waste + stock[: rules.draw]
    else:
        columns = tuple(column + stock[n : n + 1] for n, column in enumerate(columns))
        stock = stock[len(columns) :]
    return Position(columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed)


def _carry(rules: BuildingRules, position: Position, move: Move) -> Position:
    columns, face_down, foundations, cells, stock, waste, stock_seen, borrowed = position[:8]
    (source, from_slot), (target, to_slot), size = move
    piles = list(columns)

    if source is Area.COLUMN:
        piles[from_slot], cards = piles[from_slot][:-size], piles[from_slot][-size:]
        face_down = _turn_up(face_down, from_slot, piles[from_slot])
    elif source is Area.WASTE:
        waste, cards = waste[:-1], waste[-1:]
    elif source is Area.CELL:
        cells, cards = _with(cells, from_slot, b""), cells[from_slot]
    else:
        cards = cards_in(rules, position, move.source)[-1:]
        foundations = _with(foundations, from_slot, foundations[from_slot] - 1)
        borrowed = bytes(sorted(borrowed + cards))

    if target is Area.COLUMN:
        piles[to_slot] += cards
    elif target is Area.CELL:
        cells = _with(cells, to_slot, cards)
    else:
        foundations = _with(foundations, to_slot, foundations[to_slot] + 1)
        borrowed = borrowed.replace(cards, b"", 1)
    return Position(tuple(piles), face_down, foundations, cells, stock, waste, stock_seen, borrowed)


def _clear_run(rules: BuildingRules, position: Position, slot: int) -> Position:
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
