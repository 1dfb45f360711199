"""These functions deal a building game, and find and make its moves."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, UNSEEN, Card, Cards, rank_of
from engine.moves import CELLS, COLUMNS, DRAW, FOUNDATIONS, WASTE, Area, Line, Move, Pile
from engine.piles import cards_in
from engine.position import Position
from engine.stock import stock_stops
from engine.variant import ToColumns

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


def can_draw(rules: BuildingRules, position: Position) -> bool:
    if isinstance(rules.stock, ToColumns):
        return bool(position.stock) and all(position.columns)
    return bool(position.stock or (rules.redeals and position.waste))


def card_moves(rules: BuildingRules, position: Position, *, distinct: bool = False) -> list[Move]:
    return _card_moves(rules, position, distinct).copy()


@lru_cache(maxsize=512)
def _card_moves(rules: BuildingRules, position: Position, distinct: bool) -> list[Move]:
    """One press asks about the same position many times, and so does each pass over a line."""
    targets = targets_in(rules, position, distinct=distinct)
    return [
        Move(source, target, size)
        for card, source, size in _movable(rules, position)
        for target in targets(card)
        if (size == 1 and source.area is not Area.FOUNDATION)
        or (target.area is Area.COLUMN and size <= lift_limit(rules, position, target))
    ]


def _movable(rules: BuildingRules, position: Position) -> Iterator[tuple[Card, Pile, int]]:
    """Yield each card that can be picked up, with its pile and the size of its run."""
    if position.waste:
        yield position.waste[-1], WASTE, 1
    for pile, column, down in zip(COLUMNS, position.columns, position.face_down, strict=False):
        for size in range(1, len(column) - down + 1):
            if size > 1 and column[1 - size] not in rules.carries[column[-size]]:
                break
            yield column[-size], pile, size
    for pile, cell in zip(CELLS, position.cells, strict=False):
        if cell:
            yield cell[0], pile, 1
    for slot, height in enumerate(position.foundations):
        if height and not rules.foundations.whole_runs:
            yield rules.foundation_runs[slot][height - 1], FOUNDATIONS[slot], 1


def targets_in(
    rules: BuildingRules, position: Position, *, distinct: bool = False
) -> Callable[[Card], list[Pile]]:
    """Work out where any one card could land. If `distinct`, one space stands for the rest."""
    hosts: dict[Card, list[Pile]] = {}
    spaces, cells = [], [CELLS[slot] for slot, cell in enumerate(position.cells) if not cell]
    for pile, card in wanted_home(rules, position):
        hosts.setdefault(card, []).append(pile)
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        for card in rules.holds[column[-1]] if column else ():
            hosts.setdefault(card, []).append(pile)
        if not column:
            spaces.append(pile)
    if distinct:
        del spaces[1:], cells[1:]

    def targets(card: Card) -> list[Pile]:
        if card == UNSEEN or not (spaces or cells):
            return hosts.get(card, [])
        fills = rules.tableau.space_rank in (None, rank_of(card))
        return hosts.get(card, []) + (spaces + cells if fills else cells)

    return targets


def wanted_home(rules: BuildingRules, position: Position) -> Iterator[tuple[Pile, Card]]:
    """Yield each foundation that takes a card now, with that card."""
    if not rules.foundations.whole_runs:
        for slot, height in enumerate(position.foundations):
            if height < SUIT_SIZE:
                yield FOUNDATIONS[slot], rules.foundation_runs[slot][height]


def run_length(rules: BuildingRules, position: Position, slot: int) -> int:
    return rules.run_length(position.columns[slot][position.face_down[slot] :])


def lift_limit(rules: BuildingRules, position: Position, target: Pile) -> int:
    """Return the longest run that there is room to move to a column."""
    if not rules.tableau.lift_needs_room:
        return SUIT_SIZE
    # The target column cannot double as parking space.
    spaces = position.columns.count(b"") - (not position.columns[target.slot])
    return (position.cells.count(b"") + 1) << spaces


def every_stock_play(rules: BuildingRules, position: Position) -> Iterator[tuple[int, Line]]:
    """Yield each play from the waste, now or after draws, with the waste's size then."""
    targets, cards = targets_in(rules, position), position.waste + position.stock
    for turned, draws in stock_stops(rules, position):
        for target in targets(cards[turned - 1]):
            yield turned, (*(DRAW,) * draws, Move(WASTE, target))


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
