"""Workers run these searches, which add the clock that the engine leaves to its caller."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from threading import Event
from time import monotonic

from bot.model.orders import Order
from engine.deals import Deal
from engine.grade import Grade
from engine.moves import Line
from engine.puzzles.generate import games_for, mine_puzzle
from engine.puzzles.judge import Puzzle
from engine.puzzles.shortest import shortest
from engine.search.stepwise import Budget
from engine.solver.review import Review, WinReview, review, review_win
from engine.solver.winnable import winnable_deal
from engine.variant import Variant

WIND_UP = Event()
"""A worker sets this when memory is short, and every budget then counts as spent."""


def budget_of(seconds: float, clock: Callable[[], float] = monotonic) -> Budget:
    deadline = clock() + seconds
    return lambda: clock() < deadline and not WIND_UP.is_set()


def find_deal(order: Order, seconds: float) -> Deal | None:
    rules, level, band = order
    return winnable_deal(rules, SystemRandom(), budget_of(seconds), level, band)


def find_puzzle(levels: Sequence[Grade], seconds: float) -> Puzzle | None:
    random = SystemRandom()
    rules = random.choice(games_for(random.choice(levels)))
    return mine_puzzle(rules, random, budget_of(seconds), levels)


def measure_puzzle(puzzle: Puzzle, seconds: float) -> Puzzle | None:
    return shortest(puzzle, budget_of(seconds))


def review_won_game(rules: Variant, deal: Deal, played: Line, seconds: float) -> WinReview:
    """Each of the review's two searches may use half of the time."""
    return review_win(rules, deal, played, lambda: budget_of(seconds / 2))


def review_game(rules: Variant, deal: Deal, played: Line, seconds: float) -> Review:
    """Each of the review's searches may use two fifths of the time that is left."""
    deadline = monotonic() + seconds
    return review(rules, deal, played, lambda: budget_of((deadline - monotonic()) * 0.4))
