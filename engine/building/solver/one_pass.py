"""This model serves games like Busy Aces, which build in suit and pass once through the stock.

A stage is the play between two draws. The columns are kept sorted, since order cannot matter.
"""

from typing import TypeAlias

from engine.building.rules import BuildingRules, Tableau
from engine.building.solver.model import SINGLE, Home, Model
from engine.cards import PACK, SUIT_SIZE, Card, Cards, Match, Suit, suit_of
from engine.position import Position
from engine.search.space import Memo, Steps

State: TypeAlias = tuple[tuple[Cards, ...], bytes, Cards, int]
"""A state holds the columns, each suit's two heights in order, the waste, and the stock's size.

Cards are renamed so that a foundation's first card is the lowest of its suit.
"""

_Lift: TypeAlias = tuple[Card, int, tuple[Cards, ...], bytes, Cards, list[int]]
"""A lift holds a card; the cost, columns, heights and waste without it; and any space for it."""

LEVEL = [card % SUIT_SIZE for card in PACK]

# These costs were tuned together, on Cast Out Nines.
MOVE = 5
IN_USE = 27
ON_TABLE = 8
FOOT = 4
"""A column's first card holds it until it goes home, and costs this for each level."""
WAIT = 0.45
"""It costs this for each draw before it can go home."""
IN_WASTE = 19
LOW = 14
"""A card in the waste costs this for each level that it lies below the highest."""
SOON = 0.45
"""It costs this for each draw that is still to come once it could go home."""
OVER_LOWER = 2.25
OVER_SOONER = 0.75
OVER_TWIN = 56
NEAR_NEIGHBOUR = -23
"""The next card of its suit, up or down, lies just beneath it: they can share a column."""


def handles(rules: BuildingRules) -> bool:
    plain = Tableau(rules.tableau.deal, Match.SAME_SUIT)
    return (rules.tableau, rules.draw, rules.decks, rules.suits) == (plain, 1, 2, 4) and not (
        rules.redeals or rules.cells or rules.foundations.whole_runs
    )


class OnePass(Model[State]):
    widths = (12, 60, 300, 1500, 4000)

    def __init__(self, rules: BuildingRules, position: Position) -> None:
        names = bytes(suit_of(card) * SUIT_SIZE + rules.level(card) for card in PACK)
        self.names = bytes.maketrans(bytes(PACK), names)
        self._stock = position.stock.translate(self.names)[::-1]
        self._due = _draws_until_wanted(self._stock[::-1])
        self._homes = Memo(_home)
        self._costs = Memo(self._column_cost)
        self._burials = Memo(self._burial_cost)
        super().__init__(rules, position)

    def is_won(self, state: State) -> bool:
        return not (state[3] or state[2] or state[0][-1])

    def has_safe_card(self, state: State) -> bool:
        """Tell whether the state's only step is to send a card safely home."""
        columns, heights, waste, _ = state
        safe = self._homes[heights].safe
        return not safe.isdisjoint([pile[-1] for pile in (*columns, waste) if pile])

    def steps(self, state: State, cost: int) -> Steps[State]:
        columns, heights, waste, stock = state
        takes, safe, take_backs = self._homes[heights]
        costs = self._costs
        hosts: dict[Card, list[int]] = {}
        for slot, column in enumerate(columns):
            if column and LEVEL[top := column[-1]]:
                hosts.setdefault(top - 1, []).append(slot)
        space = [] if columns[0] else [0]

        lifts: list[_Lift] = []
        if waste:
            price = cost - self._burials[waste]
            lifts.append((waste[-1], price, columns, heights, waste[:-1], space))
        for slot, column in enumerate(columns):
            if column and ((card := column[-1]) in takes or card in hosts or space):
                rest = column[:-1]
                left = (*columns[:slot], rest, *columns[slot + 1 :])
                price = cost + costs[rest] - costs[column]
                lifts.append((card, price, left, heights, waste, space if rest else []))

        steps: Steps[State] = []
        for card, price, left, _, pile, _ in lifts:
            if card in takes:
                step = (price, (tuple(sorted(left)), takes[card], pile, stock))
                if card in safe:
                    return [step]
                steps.append(step)
        lifts += [(card, cost, columns, take_backs[card], waste, space) for card in take_backs]
        for card, price, left, home, pile, spaces in lifts:
            for target in hosts[card] + spaces if card in hosts else spaces:
                after = list(left)
                after[target] = built = left[target] + SINGLE[card]
                after.sort()
                change = MOVE + costs[built] - costs[left[target]]
                steps.append((price + change, (tuple(after), home, pile, stock)))
        return steps

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        columns, heights, waste, stock = state
        if not stock:
            return []
        waste += self._stock[stock - 1 : stock]
        return [(cost + self._burials[waste], (columns, heights, waste, stock - 1))]

    def _column_cost(self, column: Cards) -> int:
        if not column:
            return 0
        first_due, _ = self._due[foot := column[0]]
        return IN_USE + ON_TABLE * len(column) + FOOT * LEVEL[foot] + int(WAIT * first_due)

    def _burial_cost(self, waste: Cards) -> int:
        """Price the waste's top card, lying where it does."""
        card, under = waste[-1], waste[:-1]
        level, (first_due, second_due) = LEVEL[card], self._due[card]
        return int(
            IN_WASTE
            + LOW * (SUIT_SIZE - 1 - level)
            + SOON * (2 * self.rules.size - first_due - second_due)
            + OVER_LOWER * sum(LEVEL[other] < level for other in under)
            + OVER_SOONER * sum(self._due[other][1] < second_due for other in under)
            + OVER_TWIN * (card in under)
            + NEAR_NEIGHBOUR * sum(abs(other - card) == 1 for other in under[-3:])
        )

    def state_of(self, position: Position) -> State:
        heights = (sorted(position.foundations[suit :: len(Suit)]) for suit in Suit)
        return (
            tuple(sorted(column.translate(self.names) for column in position.columns)),
            b"".join(map(bytes, heights)),
            position.waste.translate(self.names),
            len(position.stock),
        )


def _home(heights: bytes) -> Home[bytes]:
    takes, safe, take_backs = {}, set(), {}
    for suit in Suit:
        before, after = heights[: 2 * suit], heights[2 * suit + 2 :]
        low, high = heights[2 * suit : 2 * suit + 2]
        first = suit * SUIT_SIZE
        for height, other in ((low, high), (high, low)):
            if height < SUIT_SIZE:
                takes[first + height] = before + bytes(sorted((height + 1, other))) + after
        if low < SUIT_SIZE:
            safe.add(first + low)
        if high > low + 1:
            take_backs[first + high - 1] = before + bytes((low, high - 1)) + after
    return Home(takes, frozenset(safe), take_backs)


def _draws_until_wanted(stock: Cards) -> list[tuple[int, int]]:
    """Count, for each card, the draws until one of each lower card in suit is out, and both."""
    due = []
    for card in PACK:
        lower = range(card - LEVEL[card], card)
        first = (stock.find(other) + 1 for other in lower if stock.count(other) == 2)
        second = (stock.rfind(other) + 1 for other in lower)
        due.append((max(first, default=0), max(second, default=0)))
    return due
