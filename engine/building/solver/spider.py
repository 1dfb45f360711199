"""In this model of Spider every card is known, and a stage is the play between two rows."""

from itertools import pairwise
from typing import TypeAlias

from engine.building.rules import BuildingRules
from engine.cards import ACE, PACK, SUIT_SIZE, Cards, rank_of
from engine.moves import COLUMNS, DRAW, Line, Move
from engine.position import Position
from engine.search.beam import Space, Steps
from engine.search.memo import Memo

State: TypeAlias = tuple[Cards, ...]
"""A state holds the columns and then the stock. A face-down card has `DOWN` added to it."""

DOWN = 64
RANK = [rank_of(card % DOWN) for card in range(DOWN + len(PACK))]

# These costs of a column's features were tuned together, on four-suit deals.
MOVE = 5
FACE_DOWN = 3
IN_USE = 28
OFF_SUIT = 36
"""A card costs this on one that is a rank higher, of another suit."""
FALL = 40
"""A card costs this on one that is as high, or more than a rank higher."""
RISE = 31
"""A card costs this on one that is lower."""
PILED = 1
"""A fall or rise costs this much less for each one beneath it, to keep trouble in few columns."""
ACE_AT_END = 6

FILLINGS = 3


def handles(rules: BuildingRules) -> bool:
    return rules.game == "spider"


class Spider(Space[State]):
    widths = (150, 600, 2000, 5000, 12_000, 25_000)
    complete = False
    thinning = 7

    def __init__(self, position: Position) -> None:
        columns = zip(position.columns, position.face_down, strict=True)
        self.start = (
            *(
                bytes(card + DOWN for card in cards[:down]) + cards[down:]
                for cards, down in columns
            ),
            position.stock,
        )
        self._costs = Memo(_cost)
        self._lifts = Memo(self._lift)
        self._landings = Memo(self._land)

    def is_won(self, state: State) -> bool:
        return not any(state)

    def steps(self, state: State, cost: int) -> Steps[State]:
        lifts, landings = self._lifts, self._landings
        hosts: dict[int, list[int]] = {}
        space = -1
        columns = state[:-1]
        for slot, column in enumerate(columns):
            if column:
                hosts.setdefault(RANK[column[-1]] - 1, []).append(slot)
            else:
                space = slot
        # A run that left now would leave too few cards to fill the columns for the next row.
        too_early = state[-1] and sum(map(len, columns)) < len(columns) + SUIT_SIZE
        steps = []
        for source, column in enumerate(columns):
            for rank, run, rest, change, whole in lifts[column]:
                if rank in hosts:
                    for target in hosts[rank]:
                        if whole or columns[target][-1] == run[0] + 1:
                            pile, price = landings[columns[target], run]
                            if too_early and len(pile) < len(columns[target]):
                                continue
                            after = list(state)
                            after[source], after[target] = rest, pile
                            steps.append((cost + change + price, tuple(after)))
                if whole and space >= 0 and rest:
                    after = list(state)
                    after[source], after[space] = rest, run
                    steps.append((cost + change + self._costs[run], tuple(after)))
        return steps

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        if not state[-1]:
            return []
        return [self._deal(*filled) for filled in self._fillings(state, cost)]

    def line(self, path: list[State]) -> Line:
        moves: list[Move] = []
        for before, after in pairwise(path):
            if before[-1] == after[-1]:
                moves.append(self._move_between(before, after))
            else:
                moves += self._moves_to_deal(before, after)
        return tuple(moves)

    def _moves_to_deal(self, state: State, goal: State) -> Line:
        for _, filled, moves in self._fillings(state, 0):
            if self._deal(0, filled, moves)[1] == goal:
                return (*moves, DRAW)
        raise AssertionError("No row leads from one state to the other.")

    def _move_between(self, before: State, after: State) -> Move:
        changed = [slot for slot, column in enumerate(before) if column != after[slot]]
        return next(
            Move(COLUMNS[source], COLUMNS[target], len(run))
            for source, target in (changed, changed[::-1])
            for _, run, rest, _, _ in self._lifts[before[source]]
            if (rest, self._landings[before[target], run][0]) == (after[source], after[target])
        )

    def _fillings(self, state: State, cost: int) -> list[tuple[int, State, Line]]:
        """Find the cheapest ways to fill the empty columns, as a row from the stock requires."""
        ways: list[tuple[int, State, Line]] = [(cost, state, ())]
        for space in (slot for slot, column in enumerate(state) if not column):
            options = []
            for price, table, moves in ways:
                for source, column in enumerate(table[:-1]):
                    for _, run, rest, change, _ in self._lifts[column][-1:]:
                        if not rest and len(run) > 1:
                            _, run, rest, change, _ = self._lifts[column][0]
                        if rest:
                            after = list(table)
                            after[source], after[space] = rest, run
                            move = Move(COLUMNS[source], COLUMNS[space], len(run))
                            total = price + change + self._costs[run]
                            options.append((total, tuple(after), (*moves, move)))
            ways = sorted(options)[:FILLINGS]
        return ways

    def _deal(self, cost: int, state: State, moves: Line) -> tuple[int, State]:
        *columns, stock = state
        for slot, column in enumerate(columns):
            columns[slot], price = self._landings[column, stock[slot : slot + 1]]
            cost += price
        return cost, (*columns, stock[len(columns) :])

    def _lift(self, column: Cards) -> list[tuple[int, Cards, Cards, int, bool]]:
        """List each liftable run's head rank, cards, remainder and cost, and if it is longest."""
        longest, lifts = _run_length(column), []
        for size in range(1, longest + 1):
            rest = _turned_up(column[:-size])
            change = MOVE + self._costs[rest] - self._costs[column]
            lifts.append((RANK[column[-size]], column[-size:], rest, change, size == longest))
        return lifts

    def _land(self, landing: tuple[Cards, Cards]) -> tuple[Cards, int]:
        column, run = landing
        pile = column + run
        if not RANK[pile[-1]] and _run_length(pile) == SUIT_SIZE:
            pile = _turned_up(pile[:-SUIT_SIZE])
        return pile, self._costs[pile] - self._costs[column]


def _run_length(column: Cards) -> int:
    size = min(1, len(column))
    while size < len(column) and column[-size - 1] == column[-size] + 1 and RANK[column[-size - 1]]:
        size += 1
    return size


def _turned_up(column: Cards) -> Cards:
    return column[:-1] + bytes([column[-1] - DOWN]) if column and column[-1] >= DOWN else column


def _cost(column: Cards) -> int:
    if not column:
        return 0
    cost = IN_USE + FACE_DOWN * sum(card >= DOWN for card in column)
    if RANK[column[-1]] == ACE:
        cost += ACE_AT_END
    breaks = 0
    for upper, lower in pairwise(column):
        if RANK[upper] != RANK[lower] + 1:
            cost += (RISE if RANK[lower] > RANK[upper] else FALL) - PILED * breaks
            breaks += 1
        elif upper % DOWN != lower % DOWN + 1:
            cost += OFF_SUIT
    return cost
