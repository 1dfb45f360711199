"""These functions find the moves that a building game allows in a position."""

from collections.abc import Iterator

from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, UNSEEN, Card, rank_of
from engine.moves import CELLS, COLUMNS, DRAW, FOUNDATIONS, WASTE, Line, Move, Pile
from engine.position import Position
from engine.stock import stock_stops
from engine.variant import ToColumns


def can_draw(rules: BuildingRules, position: Position) -> bool:
    if isinstance(rules.stock, ToColumns):
        return bool(position.stock) and all(position.columns)
    return bool(position.stock or (rules.redeals and position.waste))


def card_moves(rules: BuildingRules, position: Position) -> list[Move]:
    places = Places(rules, position)
    moves = places.moves_of(position.waste[-1], WASTE) if position.waste else []
    for slot, column in enumerate(position.columns):
        if not column:
            continue
        moves += places.moves_of(column[-1], COLUMNS[slot])
        for size in range(2, run_length(rules, position, slot) + 1):
            for target in places.columns_for(column[-size]):
                if size <= lift_limit(rules, position, target):
                    moves.append(Move(COLUMNS[slot], target, size))
    for slot, cell in enumerate(position.cells):
        if cell:
            moves += places.moves_of(cell[0], CELLS[slot])
    if not rules.foundations.whole_runs:
        for slot, height in enumerate(position.foundations):
            if height:
                for target in places.columns_for(rules.foundation_runs[slot][height - 1]):
                    moves.append(Move(FOUNDATIONS[slot], target))
    return moves


class Places:
    """The places where cards could land in one position are worked out once for all of them."""

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self._space_rank = rules.tableau.space_rank
        self._spaces: list[Pile] = []
        self._builds: dict[Card, list[Pile]] = {}
        self._homes: dict[Card, list[Pile]] = {}
        self._cells = [CELLS[slot] for slot, cell in enumerate(position.cells) if not cell]
        for pile, column in zip(COLUMNS, position.columns, strict=False):
            if not column:
                self._spaces.append(pile)
                continue
            for card in rules.holds[column[-1]]:
                self._builds.setdefault(card, []).append(pile)
        for pile, card in wanted_home(rules, position):
            self._homes.setdefault(card, []).append(pile)

    def columns_for(self, card: Card) -> list[Pile]:
        builds = self._builds.get(card, [])
        if self._spaces and self._space_rank in (None, rank_of(card)):
            return builds + self._spaces
        return builds

    def moves_of(self, card: Card, source: Pile) -> list[Move]:
        """List the moves of a single card that lies on top of `source`."""
        if card == UNSEEN:
            return []
        targets = self._homes.get(card, []) + self.columns_for(card) + self._cells
        return [Move(source, target) for target in targets] if targets else []


def wanted_home(rules: BuildingRules, position: Position) -> Iterator[tuple[Pile, Card]]:
    """Yield each foundation that takes a card now, with that card."""
    if not rules.foundations.whole_runs:
        for slot, height in enumerate(position.foundations):
            if height < SUIT_SIZE:
                yield FOUNDATIONS[slot], rules.foundation_runs[slot][height]


def run_length(rules: BuildingRules, position: Position, slot: int) -> int:
    """Count how many cards at the end of a column hold together as a run."""
    column, carries = position.columns[slot], rules.carries
    face_up = len(column) - position.face_down[slot]
    size = min(1, face_up)
    while size < face_up and column[-size] in carries[column[-size - 1]]:
        size += 1
    return size


def lift_limit(rules: BuildingRules, position: Position, target: Pile) -> int:
    """Return the longest run that there is room to move to a column."""
    if not rules.tableau.lift_needs_room:
        return SUIT_SIZE
    # The target column cannot double as parking space.
    spaces = position.columns.count(b"") - (not position.columns[target.slot])
    return (position.cells.count(b"") + 1) << spaces


def every_stock_play(rules: BuildingRules, position: Position) -> Iterator[tuple[int, Line]]:
    """Yield each play from the waste, now or after draws, with the waste's size then."""
    places = Places(rules, position)
    cards = position.waste + position.stock
    for turned, draws in stock_stops(rules, position):
        for move in places.moves_of(cards[turned - 1], WASTE):
            yield turned, (*(DRAW,) * draws, move)
