"""Klondike plans are tried out on guesses at the face-down cards, as lonelybot does."""

from collections.abc import Iterable, Sequence
from itertools import islice, permutations
from math import inf
from random import Random

from engine.building.solver.klondike_model import WON, Graph
from engine.cards import Card
from engine.position import Position

GUESSES = 12
FEW_HIDDEN = 3
"""So few face-down cards are tried in every order, and then only the chance of a win counts."""
TRIAL_LIMIT = 96
STATES_A_TRIAL = 240
WIN_WORTH = 8
"""A win is worth so many presses, when trials are weighed against a plan's value."""
UNDECIDED = 0.3
"""A trial that runs out of states earns this share of a win."""


def with_face_down(position: Position, hidden: Iterable[Card]) -> Position:
    cards = iter(hidden)
    columns = zip(position.columns, position.face_down, strict=True)
    return position._replace(
        columns=tuple(bytes(islice(cards, down)) + column[down:] for column, down in columns)
    )


class PlanTrials:
    """The guesses are seeded, so they change only when a card is turned, and hints stay steady."""

    def __init__(self, model: Graph, position: Position, hidden: Sequence[Card]) -> None:
        self.is_exhaustive = len(hidden) <= FEW_HIDDEN
        random = Random(0)
        guesses = (random.sample(hidden, len(hidden)) for _ in range(GUESSES))
        orders = permutations(hidden) if self.is_exhaustive else guesses
        self._start = model.start
        self._models = [Graph(with_face_down(position, order), model.draw) for order in orders]
        for guess in self._models:
            guess.talons = model.talons  # They share a stock.

    def best(self, rivals: Sequence[tuple[float, int]]) -> int:
        """Return the best rival's index. Each is a value and a state, the most valued first."""
        if len(rivals) == 1:
            return 0
        stake = 100 * WIN_WORTH if self.is_exhaustive else WIN_WORTH / len(self._models)
        best, highest = 0, -inf
        for index, (value, state) in enumerate(rivals[: TRIAL_LIMIT // len(self._models)]):
            # Each trial can only lower the value, so a rival is dropped as soon as it trails.
            for guess in self._models:
                if value <= highest:
                    break
                value -= stake * (1 - _win_chance(guess, guess.start + state - self._start))
            if value > highest:
                best, highest = index, value
        return best


def _win_chance(model: Graph, start: int) -> float:
    """Score 1 for a win and 0 for a loss, by a short search that goes depth first."""
    stack, visited = [start], {start}
    for _ in range(STATES_A_TRIAL):
        if not stack:
            return 0
        for state in reversed(model.successors(stack.pop())):
            if state == WON:
                return 1
            if state not in visited:
                visited.add(state)
                stack.append(state)
    return UNDECIDED
