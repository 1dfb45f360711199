"""In this compact model of FreeCell each move is a stage, and safe cards go home by themselves."""

from typing import TypeAlias

from engine.building.rules import BuildingRules, followers
from engine.building.solver.model import SINGLE, Model, alternating_home
from engine.cards import SUIT_SIZE, Card, Cards, Match, suit_of
from engine.moves import FOUNDATIONS, Line, Move
from engine.piles import cards_in
from engine.position import Position
from engine.search.space import Memo, Steps
from engine.search.stepwise import Search, in_turn

State: TypeAlias = tuple[tuple[Cards, ...], Cards, tuple[int, ...]]
"""A state holds the columns and the cells' cards, both sorted, and the foundations' heights."""

HOLDS = followers(Match.ALTERNATE)
HOMES = Memo(alternating_home)
BEAMS_FIRST = 4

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


class FreeCell(Model[State]):
    widths = (12, 50, 200, 600, 1800, 5000)

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        super().__init__(rules, position)
        self._costs, self._runs = Memo(_column_cost), Memo(rules.run_length)

    def search(self) -> Search:
        """Try narrow beams, whose lines are short, and then search completely."""
        return in_turn(*map(self.sweep, self.widths[:BEAMS_FIRST]), self.by_room())

    def by_room(self) -> Search:
        """A hard deal is won through cramped positions, which a beam drops for roomier ones.

        So a group's states have as many cards home, full cells and empty columns.
        """
        return self.take_turns(lambda at: (sum(at[2]), len(at[1]), at[0].count(b"")), 128)

    def state_of(self, position: Position) -> State:
        cells = bytes(sorted(b"".join(position.cells)))
        return _send_safe_cards_home(list(position.columns), cells, position.foundations)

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
        free, spaces = self.rules.cells - len(cells), columns.count(b"")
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
        loose += [(card, cells, lower) for card, lower in take_backs.items()]
        for card, held, home in loose:
            for target in hosts.get(card, []) + space:
                table = list(columns)
                table[target] += SINGLE[card]
                add(table, held, home, True)
        return states

    def moves_toward(self, state: State, position: Position) -> Line:
        for pile in self.rules.open_piles(position):
            cards = cards_in(self.rules, position, pile)
            if cards and cards[-1] in HOMES[position.foundations].safe:
                return (Move(pile, FOUNDATIONS[suit_of(cards[-1])]),)
        return super().moves_toward(state, position)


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
