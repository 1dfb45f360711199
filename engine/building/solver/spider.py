"""In this model of Spider every card is known, and a stage is the play between two rows."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from engine.building.rules import BuildingRules, Foundations, Tableau
from engine.building.solver.model import AnyGame, Model
from engine.cards import ACE, PACK, SUIT_SIZE, Cards, Match, rank_of
from engine.moves import COLUMNS, DRAW, Line, Move
from engine.position import Position
from engine.search.space import Memo, Steps
from engine.search.stepwise import Search, Verdict

State: TypeAlias = tuple[Cards, ...]
"""A state holds the columns and then the stock. A face-down card has `DOWN` added to it."""

DOWN = 64
_TURN_DOWN = bytes.maketrans(bytes(PACK), bytes(card + DOWN for card in PACK))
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
    tableau = Tableau(rules.tableau.deal, Match.ANY_SUIT, Match.SAME_SUIT)
    is_spider = replace(rules.tableau, face_down=False) == tableau and not rules.cells
    return is_spider and rules.foundations == Foundations(whole_runs=True) and not rules.draw


class Spider(Model[State]):
    widths = (150, 600, 2000, 5000, 12_000, 25_000)
    thinning = 7

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        super().__init__(rules, position)
        self._costs, self._lifts, self._landings = Memo(_cost), Memo(self._lift), Memo(self._land)

    def search(self) -> Search:
        """The model leaves out most splits of a run, so the general search must confirm a loss."""
        answer = yield from super().search()
        if answer is Verdict.UNWINNABLE:
            answer = yield from AnyGame(self.rules, self.position).search()
        return answer

    def state_of(self, position: Position) -> State:
        piles = zip(position.columns, position.face_down, strict=True)
        columns = (pile[:down].translate(_TURN_DOWN) + pile[down:] for pile, down in piles)
        return (*columns, position.stock)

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
        return [self._deal(filled, price) for price, filled, _ in self._fillings(state, cost)]

    def moves_toward(self, state: State, position: Position) -> Line:
        if state[-1] == position.stock:
            return super().moves_toward(state, position)
        ways = self._fillings(self.state_of(position), 0)
        return next((*line, DRAW) for _, filled, line in ways if self._deal(filled, 0)[1] == state)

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

    def _deal(self, state: State, cost: int) -> tuple[int, State]:
        *columns, stock = state
        for slot, column in enumerate(columns):
            columns[slot], price = self._landings[column, stock[slot : slot + 1]]
            cost += price
        return cost, (*columns, stock[len(columns) :])

    def _lift(self, column: Cards) -> list[tuple[int, Cards, Cards, int, bool]]:
        """List each liftable run's head rank, cards, remainder and cost, and if it is longest."""
        longest, lifts = self._run_length(column), []
        for size in range(1, longest + 1):
            rest = _turned_up(column[:-size])
            change = MOVE + self._costs[rest] - self._costs[column]
            lifts.append((RANK[column[-size]], column[-size:], rest, change, size == longest))
        return lifts

    def _land(self, landing: tuple[Cards, Cards]) -> tuple[Cards, int]:
        column, run = landing
        pile = column + run
        if not RANK[pile[-1]] and self._run_length(pile) == SUIT_SIZE:
            pile = _turned_up(pile[:-SUIT_SIZE])
        return pile, self._costs[pile] - self._costs[column]

    def _run_length(self, column: Cards) -> int:
        return self.rules.run_length(bytes(card for card in column if card < DOWN))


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
