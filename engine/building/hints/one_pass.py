"""Hint for games like Cast Out Nines plans all that is worth playing before the next draw.

Only the stock is hidden, so the play up to a draw can be searched in the solver's model. The plan
leads to the table with the best prospects, which are judged by the seen cards alone.
"""

from collections.abc import Iterator
from itertools import accumulate

from engine.building.rules import BuildingRules
from engine.building.solver.one_pass import LEVEL, OnePass, State
from engine.cards import SUIT_SIZE, Cards
from engine.moves import DRAW, Move
from engine.piles import unseen_cards
from engine.position import Position
from engine.search.space import Memo
from engine.search.walks import Way, best_first

TABLES_A_PLAN = 250
"""The budget counts tables, not time, so the same table gets the same hint."""
DETOUR_LIMIT = 7

# These costs were tuned together by self-play on Cast Out Nines and Deuces, for wins in few
# presses. Tuned for wins alone, Hint hoards spaces, and then nearly every draw takes a press.
PRESS = 21
SPACES = (0, 3, -18)
"""These are the costs of having no space, one space and two."""
FURTHER_SPACE = -11
SPACE_EARLY = -24
"""Each space is worth this much more with a full stock, and nothing more with an empty one."""
SPACE_FOR_WASTE = -0.7
"""Having a space is worth this for each card in the waste."""
IN_COLUMN = 9
FOOT = 3.5
"""A column's first card holds it until it goes home, so each level above the middle costs this."""
AWAITED = -13
"""Each card in the stock that could be built on a column is worth this."""
UNEVEN = 4
"""A suit's two foundations cost this for each card by which they differ."""
IN_WASTE = 120
HIGH_IN_WASTE = -8.5
"""A card in the waste is needed later, and so costs less, for each of its levels."""
OVER_LOWER = 4.3
OVER_LOWER_IN_SUIT = 3
OVER_TWIN = 14
NEAR_HOST = -32
"""A card that it builds on lies at most three beneath it, so that one space can serve both."""


def planned_move(rules: BuildingRules, seen: Position) -> Move:
    """Return the plan's first move, or the draw if the table is best as it is."""
    planner = _Planner(rules, seen)
    start = planner.model.start
    step = planner.first_step(start)
    if step and not planner.leads_on(start, step):
        step = planner.first_step(start, may_detour=False)
    return next(planner.model.line([step])) if step else DRAW


class _Planner:
    def __init__(self, rules: BuildingRules, seen: Position) -> None:
        self.model = OnePass(rules, seen)
        _, _, waste, stock = self.model.start
        self._unseen = bytes(unseen_cards(rules, seen)).translate(self.model.names)
        self._column_costs = Memo(self._column_cost)
        burials = (_burial_cost(waste[: size + 1]) for size in range(len(waste)))
        self._waste_costs = [*accumulate(burials, initial=0.0)]
        self._early = stock / rules.size

    def leads_on(self, state: State, step: State) -> bool:
        """Tell whether fresh plans, followed from here, soon come to progress or a draw.

        Each hint is a new search within a budget, so two of them could otherwise undo each other.
        """
        for _ in range(DETOUR_LIMIT):
            if not _only_shifts(state, step) or not (onward := self.first_step(step)):
                return True
            state, step = step, onward
        return False

    def first_step(self, start: State, *, may_detour: bool = True) -> State | None:
        """Return the first step toward the best table that a short search finds."""
        if self.model.has_safe_card(start):
            return self._steps(start)[0]

        def onward(state: State) -> Iterator[tuple[State, State]]:
            for step in self._steps(state):
                if may_detour or state != start or not _only_shifts(state, step):
                    yield step, self._settled(step)

        (_, steps), *_ = best_first(start, onward, self._cost, TABLES_A_PLAN)
        return steps[0] if steps else None

    def _steps(self, state: State) -> list[State]:
        """Taking cards back from home wins no more games, so the plan leaves it out."""
        return [after for _, after in self.model.steps(state, 0) if after[1] >= state[1]]

    def _settled(self, state: State) -> State:
        while self.model.has_safe_card(state):
            [state] = self._steps(state)
        return state

    def _cost(self, way: Way[State, State]) -> float:
        (columns, heights, waste, _), steps = way
        spaces = columns.count(b"")
        return (
            PRESS * len(steps)
            + sum(map(self._column_costs.__getitem__, columns))
            + self._waste_costs[len(waste)]
            + UNEVEN * (sum(heights[1::2]) - sum(heights[::2]))
            + SPACES[min(spaces, 2)]
            + FURTHER_SPACE * max(0, spaces - 2)
            + SPACE_EARLY * spaces * self._early
            + SPACE_FOR_WASTE * bool(spaces) * len(waste)
        )

    def _column_cost(self, column: Cards) -> float:
        if not column:
            return 0
        awaited = self._unseen.count(column[-1] - 1) if LEVEL[column[-1]] else 0
        foot = LEVEL[column[0]] - SUIT_SIZE // 2
        return IN_COLUMN * len(column) + FOOT * foot + AWAITED * awaited


def _burial_cost(waste: Cards) -> float:
    """Price the waste's top card, lying where it does."""
    card, under = waste[-1], waste[:-1]
    lower = [other for other in under if LEVEL[other] < LEVEL[card]]
    return (
        IN_WASTE
        + HIGH_IN_WASTE * LEVEL[card]
        + OVER_LOWER * len(lower)
        + OVER_LOWER_IN_SUIT * sum(card - LEVEL[card] <= other < card for other in lower)
        + OVER_TWIN * (card in under)
        + NEAR_HOST * sum(other == card + 1 and LEVEL[other] > 0 for other in under[-3:])
    )


def _only_shifts(state: State, step: State) -> bool:
    """Tell whether a step goes from column to column, and so could be taken back."""
    return state[1:] == step[1:]
