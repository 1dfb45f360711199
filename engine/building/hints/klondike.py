"""Once Klondike's stock is known, Hint plans the best way to turn the next face-down card.

A card left in the stock stays available, while one put on the table takes up a place. So it pays
to play from the stock only as part of a plan that turns a card. Plans are made in the solver's
graph, and tried out on guesses at the face-down cards, as lonelybot does.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise, permutations, starmap
from math import inf
from random import Random
from typing import TypeAlias

from engine.building.assists import is_safe_to_send_home
from engine.building.rules import BuildingRules
from engine.building.solver import klondike
from engine.building.solver.klondike_model import (
    ALL_CARDS,
    BIT,
    CARD,
    DEALT_FIELD,
    EACH,
    FIRST_TWINS,
    HOME_FIELD,
    HOMES,
    TALON_FIELD,
    WON,
    Graph,
    HomeCards,
    Talon,
    mask,
    places,
    with_twins,
)
from engine.cards import Card, Suit
from engine.moves import Line
from engine.piles import unseen_cards
from engine.position import Position, with_unseen
from engine.search.space import Memo
from engine.search.walks import breadth_first

CHOICE_LIMIT = 1500
"""Once a plan is known, so many positions are looked at for a better one."""
PLAN_LIMIT = 6000
"""So many positions are looked at for any plan."""
RIVAL_GAP = 2.5
"""A plan gets a trial if its value is within so many presses of the best plan's."""
GUESSES = 12
FEW_HIDDEN = 3
"""So few face-down cards are tried in every order, and then only the chance of a win counts."""
TRIAL_LIMIT = 96
STATES_A_TRIAL = 240
WIN_WORTH = 8
"""A win is worth so many presses, when trials are weighed against a plan's value."""
UNDECIDED = 0.3
"""A trial that runs out of states earns this share of a win."""

_TENS_AND_UP = ALL_CARDS >> 36 << 36
_Plan: TypeAlias = tuple[int, ...]
"""A plan lists its states, from the start on."""


def plan_to_uncover(rules: BuildingRules, seen: Position) -> Line | None:
    """Find the best way to turn a card or, with none left to turn, to reach a sure finish.

    A plan that takes a card back is a last resort, and always the shortest, so that planning
    afresh after each move cannot go in circles.
    """
    hidden = unseen_cards(rules, seen)
    if not klondike.handles(rules) or len(hidden) != sum(seen.face_down):
        return None
    planner = _Planner(rules, seen, hidden)
    plans = planner.plans(take_backs=False) or planner.plans(take_backs=True)
    if not plans:
        return None
    plan = planner.best(plans) if len(plans) > 1 else plans[0]
    return tuple(klondike.real_moves(rules, seen, planner, plan))


class _Planner(Graph):
    """This graph forces only what Autoplay would, since any other move takes a press.

    It holds the face-down cards in some order, and no plan goes far enough to mind which.
    """

    def __init__(self, rules: BuildingRules, seen: Position, hidden: list[Card]) -> None:
        self._seen, self._hidden, self._face_down = seen, hidden, mask(hidden)
        super().__init__(with_unseen(seen, hidden), rules.draw)
        self.homes = Memo(partial(_autoplays_home, rules))
        self._finishes = Memo(self._can_finish)

    def _decode_talon(self, field: int) -> Talon:
        return super()._decode_talon(field)._replace(free=0)

    def plans(self, *, take_backs: bool) -> list[_Plan]:
        """Without take-backs, every step from the start is one that no later move can undo."""
        borrowed = () if take_backs else self._seen.borrowed

        def onward(state: int) -> Iterator[tuple[int, int]]:
            for after in () if self._is_goal(state) else self.successors(state):
                undoes = state == self.start and self.step_between(state, after)[0] in borrowed
                if not undoes and (take_backs or after & HOME_FIELD >= state & HOME_FIELD):
                    yield after, after

        plans: list[_Plan] = []
        for count, (end, path) in enumerate(breadth_first(self.start, onward, limit=PLAN_LIMIT)):
            if plans and (take_backs or not self._hidden or count > CHOICE_LIMIT):
                break
            if self._is_goal(end):
                plans.append((self.start, *path))
        return plans

    def _is_goal(self, state: int) -> bool:
        if self._hidden:
            return self.dealt[state & DEALT_FIELD].face_down != self._face_down
        return state != self.start and self._finishes[state]

    def _can_finish(self, state: int) -> bool:
        """Tell whether simply sending cards home wins."""
        onward = self.successors(state)
        homeward = (after for after in onward if after & HOME_FIELD > state & HOME_FIELD)
        return state == WON or any(map(self._finishes.__getitem__, homeward))

    def best(self, plans: list[_Plan]) -> _Plan:
        """The guesses are seeded, so they change only when a card turns, and hints are steady."""
        hidden, random = self._hidden, Random(0)
        is_exhaustive = len(hidden) <= FEW_HIDDEN
        samples = (random.sample(hidden, len(hidden)) for _ in range(GUESSES))
        orders = permutations(hidden) if is_exhaustive else samples
        guesses = [Graph(with_unseen(self._seen, order), self.draw) for order in orders]
        stake = 100 * WIN_WORTH if is_exhaustive else WIN_WORTH / GUESSES
        rivals = sorted(((self._value(plan), plan) for plan in plans), key=lambda pair: -pair[0])
        least = -inf if is_exhaustive else rivals[0][0] - RIVAL_GAP
        rivals = [rival for rival in rivals if rival[0] >= least][: TRIAL_LIMIT // len(guesses)]
        best, highest = rivals[0][1], -inf
        while any(plan[1] != best[1] for _, plan in rivals):  # Only the first move is advised.
            value, plan = rivals.pop(0)
            for guess in guesses:
                if value <= highest:  # Each trial can only lower the value.
                    break
                guess.talons = guesses[0].talons  # They share a stock.
                value -= stake * (1 - _win_chance(guess, guess.start + plan[-1] - plan[0]))
            if value > highest:
                best, highest = plan, value
        return best

    def _value(self, plan: _Plan) -> float:
        """Judge a plan in presses saved. A *cover* lies directly on a face-down card.

        The weights were tuned by self-play on random deals, for wins first and then few presses.
        """
        seen, (*_, before, state) = self._seen, plan
        columns = zip(seen.columns, seen.face_down, strict=True)
        depths = {BIT[column[down]]: down for column, down in columns if down}
        cover = BIT[self.step_between(before, state)[0]]
        covers = sum(depths) ^ cover
        hidden, anchors, dealt_columns = self.dealt[before & DEALT_FIELD]
        home, wanted, _, _ = HOMES[state & HOME_FIELD]
        talon, reachable, _ = self.talons[state & TALON_FIELD]
        face_up = ALL_CARDS ^ home ^ talon ^ hidden
        moved = face_up ^ anchors ^ cover
        ends, fits = places(face_up, moved, dealt_columns)
        buried = (hidden | covers) & ~wanted
        fit_soon = with_twins(reachable & fits) >> 4 & ~fits
        place_taken = (moved & FIRST_TWINS) << 1 | moved >> 1 & FIRST_TWINS
        return (
            0.47 * depths[cover]
            - sum(starmap(self._takes_a_press, pairwise(plan)))
            + 0.39 * home.bit_count()
            - 0.24 * talon.bit_count()
            - 0.23 * (talon & _TENS_AND_UP).bit_count()
            # These count what can be played next.
            + 0.34 * (covers & fits).bit_count()
            + 0.53 * (covers & fit_soon).bit_count()
            + 0.18 * (reachable & fits).bit_count()
            + 0.38 * (reachable & wanted).bit_count()
            + 0.25 * (face_up & ends & wanted).bit_count()
            - 0.42 * (0 if reachable & (fits | wanted) else 1)
            # These cards will find it harder to leave where they lie.
            - 0.28 * (buried & _whole_pairs(home) >> 4).bit_count()
            - 0.10 * (talon & with_twins(home) >> 4 & ~wanted).bit_count()
            - 0.49 * (covers & _whole_pairs(hidden) >> 4).bit_count()
            - 0.54 * (hidden & place_taken).bit_count()
            - 0.08 * (talon & place_taken).bit_count()
        )

    def _takes_a_press(self, before: int, after: int) -> bool:
        """A safe card goes home from the table by itself."""
        sent = HOMES[after & HOME_FIELD].cards & self.homes[before & HOME_FIELD].safe
        return not sent or before & TALON_FIELD != after & TALON_FIELD


@cache
def _autoplays_home(rules: BuildingRules, field: int) -> HomeCards:
    home, heights = HOMES[field], tuple(field >> 4 * suit & 15 for suit in Suit)
    safe = (bit for bit in EACH[home.safe] if is_safe_to_send_home(rules, heights, CARD[bit]))
    return home._replace(safe=sum(safe))


def _whole_pairs(cards: int) -> int:
    return (cards & cards >> 1 & FIRST_TWINS) * 3


def _win_chance(graph: Graph, start: int) -> float:
    """Score 1 for a win and 0 for a loss, by a short search that goes depth first."""
    stack, visited = [start], {start}
    for _ in range(STATES_A_TRIAL):
        if not stack:
            return 0
        for state in reversed(graph.successors(stack.pop())):
            if state == WON:
                return 1
            if state not in visited:
                visited.add(state)
                stack.append(state)
    return UNDECIDED
