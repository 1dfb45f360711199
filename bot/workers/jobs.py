"""Workers run these searches, which add the clock that the engine leaves to its caller."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from threading import Event
from time import monotonic, process_time

from bot.model.orders import Order
from engine.deals import Deal
from engine.grade import Grade
from engine.moves import Line
from engine.puzzles.generate import games_for, mine_puzzle
from engine.puzzles.judge import Puzzle
from engine.puzzles.shortest import shortest
from engine.search.solver import Solver
from engine.search.stepwise import Budget
from engine.solver.blame import Blame, blame
from engine.solver.review import Review, review
from engine.solver.savings import Savings, savings
from engine.solver.winnable import fewest_plays, proven_deal, suits, winnable_deal, with_par
from engine.variant import Variant

WIND_UP = Event()
"""A worker sets this when memory is short, and every budget then counts as spent."""
PICKY_SECONDS = 0.5
"""After so long, any proven deal is better than a longer wait for one in the order's band."""


def budget_of(seconds: float, clock: Callable[[], float] = monotonic) -> Budget:
    deadline = clock() + seconds
    return lambda: clock() < deadline and not WIND_UP.is_set()


def find_deal(order: Order, seconds: float) -> Deal | None:
    rules, level, band = order
    return winnable_deal(rules, SystemRandom(), budget_of(seconds), level, band)


def prove_deal(order: Order, seconds: float) -> Deal | None:
    """Find a deal that a player is waiting for, and leave its par and grade until afterwards.

    The seconds are CPU time, so that a busy machine searches as far as an idle one.
    """
    rules, random = order.rules, SystemRandom()
    budget, patience = (budget_of(each, process_time) for each in (seconds, PICKY_SECONDS))
    spare = None
    while deal := proven_deal(rules, random, patience if spare else budget):
        if suits(rules, deal, order.level, order.band):
            return deal
        spare = deal if order.is_picky else None
    return spare


def measure_deal(rules: Variant, deal: Deal, seconds: float) -> tuple[Deal, Line]:
    """Return the deal with a par if it had none, and the win that sets its par in plays."""
    budget = budget_of(seconds)
    deal = deal if deal.par else with_par(rules, deal, budget)
    return deal, fewest_plays(rules, deal, budget)


def find_puzzle(levels: Sequence[Grade], seconds: float) -> Puzzle | None:
    random = SystemRandom()
    rules = random.choice(games_for(random.choice(levels)))
    return mine_puzzle(rules, random, budget_of(seconds), levels)


def measure_puzzle(puzzle: Puzzle, seconds: float) -> Puzzle | None:
    return shortest(puzzle, budget_of(seconds))


def review_won_game(
    solver: Solver, deal: Deal, par: int | None, played: Line, seconds: float
) -> Savings:
    return savings(solver, deal, par, played, _shares_of(seconds, 0.5))


def review_lost_game(
    rules: Variant, deal: Deal, presses: Sequence[Line], seconds: float
) -> tuple[Review, Blame]:
    """A third of the time is kept for judging the moves."""
    budget = budget_of(seconds)
    found = review_game(rules, deal, sum(presses, ()), seconds * 2 / 3)
    return found, blame(rules, deal.start(rules), presses, found, budget)


def review_game(rules: Variant, deal: Deal, played: Line, seconds: float) -> Review:
    return review(rules, deal, played, _shares_of(seconds, 0.4))


def _shares_of(seconds: float, share: float) -> Callable[[], Budget]:
    """Each of a run of searches may use this share of the time that is left."""
    deadline = monotonic() + seconds
    return lambda: budget_of((deadline - monotonic()) * share)
