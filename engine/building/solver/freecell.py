"""In this compact model of FreeCell each move is a stage, and safe cards go home by themselves."""

from typing import NamedTuple, TypeAlias

from engine.building.play import advance
from engine.building.progress import distinct_moves
from engine.building.rules import BuildingRules, followers
from engine.cards import PACK, SUIT_SIZE, Card, Cards, Match, Suit, card_of, rank_of, suit_of
from engine.moves import CELLS, COLUMNS, FOUNDATIONS, Line, Move
from engine.position import Position
from engine.search.beam import Space, Steps
from engine.search.memo import Memo

State: TypeAlias = tuple[tuple[Cards, ...], Cards, tuple[int, ...]]
"""A state holds the columns and the cells' cards, both sorted, and the foundations' heights."""

SINGLE = [bytes([card]) for card in PACK]
HOLDS = followers(Match.ALTERNATE)

# Each feature of a position has a cost, and the search prefers cheap positions.
CARD = 4
IN_CELL = 12
IN_USE = 10
"""A column costs this unless it is empty."""
BLOCKS = 4
"""A card costs this if it lies over a lower one. The next three add to it."""
BREAK = 8
"""It does not build on the card beneath it."""
OWN_SUIT = 2
"""A lower card beneath it is of its own suit."""
OVER_WANTED = 2
"""The lower the buried card is, the more of this it costs."""


class _Home(NamedTuple):
    takes: dict[Card, tuple[int, ...]]
    """Each card that is wanted leads to these heights."""
    safe: frozenset[Card]
    take_backs: list[tuple[Card, tuple[int, ...]]]
    """Each card worth taking back is listed with the heights that it leaves."""


def handles(rules: BuildingRules) -> bool:
    return rules.game == "freecell"


class FreeCell(Space[State]):
    widths = (12, 50, 200, 600, 1800, 5000)

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self._rules = rules
        self._position = position
        self._costs = Memo(_column_cost)
        self._runs = Memo(_run_length)
        self.start = state_of(position)

    def is_won(self, state: State) -> bool:
        return not (state[1] or state[0][-1])

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        price = self._costs.__getitem__
        return [
            (sum(map(price, after[0])) + IN_CELL * len(after[1]), after)
            for after in self.neighbours(state)
        ]

    def neighbours(self, state: State) -> list[State]:
        columns, cells, heights = state
        takes, safe, take_backs = HOMES[heights]
        free, spaces = self._rules.cells - len(cells), columns.count(b"")
        hosts: dict[Card, list[int]] = {}
        for slot in range(spaces, len(columns)):
            for card in HOLDS[columns[slot][-1]]:
                hosts.setdefault(card, []).append(slot)
        limit, space = free + 1 << spaces, [0] if spaces else []
        states = []

        def add(table: list[Cards], held: Cards, home: tuple[int, ...], settled: bool) -> None:
            table.sort()
            states.append(
                (tuple(table), held, home) if settled else _send_safe_cards_home(table, held, home)
            )

        for source in range(spaces, len(columns)):
            column = columns[source]
            for size in range(1, min(self._runs[column], limit) + 1):
                card, rest = column[-size], column[:-size]
                settled = not rest or rest[-1] not in safe
                left = list(columns)
                left[source] = rest
                targets = hosts.get(card, [])
                for target in targets + space if rest and size <= limit >> 1 else targets:
                    table = left.copy()
                    table[target] += column[-size:]
                    add(table, cells, heights, settled)
                if size == 1:
                    if card in takes:
                        add(left.copy(), cells, takes[card], False)
                    if free:
                        add(left, bytes(sorted(cells + SINGLE[card])), heights, settled)
        loose = [(card, cells.replace(SINGLE[card], b""), heights) for card in cells]
        for card, held, _ in loose:
            if card in takes:
                add(list(columns), held, takes[card], False)
        for card, held, home in loose + [(card, cells, lower) for card, lower in take_backs]:
            for target in hosts.get(card, []) + space:
                table = list(columns)
                table[target] += SINGLE[card]
                add(table, held, home, True)
        return states

    def line(self, path: list[State]) -> Line:
        position, moves = _play_safe_cards(self._rules, self._position)
        for state in path[1:]:
            move = next(
                move
                for move in distinct_moves(self._rules, position)
                if state_of(advance(self._rules, position, move)) == state
            )
            position, safe = _play_safe_cards(self._rules, advance(self._rules, position, move))
            moves += (move, *safe)
        return moves


def state_of(position: Position) -> State:
    cells = bytes(sorted(b"".join(position.cells)))
    return _send_safe_cards_home(list(position.columns), cells, position.foundations)


def _play_safe_cards(rules: BuildingRules, position: Position) -> tuple[Position, Line]:
    """Do on a real table what `_send_safe_cards_home` does in the model."""
    safe = HOMES[position.foundations].safe
    tops = (*zip(COLUMNS, position.columns, strict=False), *zip(CELLS, position.cells, strict=True))
    for pile, cards in tops:
        if cards and cards[-1] in safe:
            move = Move(pile, FOUNDATIONS[suit_of(cards[-1])])
            position, rest = _play_safe_cards(rules, advance(rules, position, move))
            return position, (move, *rest)
    return position, ()


def _send_safe_cards_home(columns: list[Cards], cells: Cards, heights: tuple[int, ...]) -> State:
    while True:
        before = heights
        takes, safe, _ = HOMES[heights]
        for slot, column in enumerate(columns):
            if column and column[-1] in safe:
                columns[slot], heights = column[:-1], takes[column[-1]]
                takes, safe, _ = HOMES[heights]
        for card in safe.intersection(cells):
            cells, heights = cells.replace(SINGLE[card], b""), HOMES[heights].takes[card]
        if heights is before:
            return tuple(sorted(columns)), cells, heights


def _home(heights: tuple[int, ...]) -> _Home:
    def is_safe(card: Card) -> bool:
        rank, suit = rank_of(card), suit_of(card)
        opposite = min(heights[suit ^ 1], heights[suit ^ 2])
        return opposite >= rank - 1 and heights[suit ^ 3] >= rank - 2

    takes, take_backs = {}, []
    for suit, height in zip(Suit, heights, strict=True):
        if height < SUIT_SIZE:
            takes[card_of(height, suit)] = (*heights[:suit], height + 1, *heights[suit + 1 :])
        if height and not is_safe(top := card_of(height - 1, suit)):
            take_backs.append((top, (*heights[:suit], height - 1, *heights[suit + 1 :])))
    return _Home(takes, frozenset(filter(is_safe, takes)), take_backs)


HOMES = Memo(_home)


def _run_length(column: Cards) -> int:
    size = 1
    while size < len(column) and column[-size] in HOLDS[column[-size - 1]]:
        size += 1
    return size


def _column_cost(column: Cards) -> int:
    if not column:
        return 0
    cost, lowest = IN_USE + CARD * len(column), column[0] % SUIT_SIZE
    for depth in range(1, len(column)):
        card = column[depth]
        rank = card % SUIT_SIZE
        if rank > lowest:
            cost += BLOCKS + OVER_WANTED * (SUIT_SIZE - lowest) // 8
            if card not in HOLDS[column[depth - 1]]:
                cost += BREAK
            if any(card - rank <= under < card for under in column[:depth]):
                cost += OWN_SUIT
        else:
            lowest = rank
    return cost
