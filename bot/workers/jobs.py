"""The searches that workers run, with the clock that the engine leaves to its caller."""

from collections.abc import Callable
from random import SystemRandom
from time import monotonic

from engine.deals import Deal
from engine.moves import Line
from engine.rules import Rules
from engine.solver.review import Review, review
from engine.solver.search import Budget
from engine.solver.winnable import winnable_deal


def budget_of(seconds: float, clock: Callable[[], float] = monotonic) -> Budget:
    deadline = clock() + seconds
    return lambda: clock() < deadline


def find_deal(rules: Rules, seconds: float) -> Deal | None:
    return winnable_deal(rules, SystemRandom(), budget_of(seconds))


def review_game(rules: Rules, deal: Deal, played: Line, seconds: float) -> Review:
    """Each of the review's searches may use two fifths of the time that is left."""
    deadline = monotonic() + seconds
    return review(rules, deal, played, lambda: budget_of((deadline - monotonic()) * 0.4))
