"""A deal is graded by how a careless player who cannot peek gets on with it."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.families import solver_for
from engine.grade import Grade
from engine.position import Position
from engine.variant import Variant

GAMES = 60

CUTS = {
    "klondike-1": (0.598, 46.561),
    "klondike-3": (0.480, 11.208),
    "cast-out-nines": (3.226, 13.441),
    "freecell": (0.102, 2.821),
    "spider-1": (6.782, 16.378),
    "spider-2": (0.312, 0.360),
    "spider-4": (0.215, 0.248),
    "tripeaks": (22.281, 35.295),
    "pyramid": (23.595, 47.306),
    "deuces": (0.453, 9.592),
    "busy-aces": (3.802, 49.574),
}
"""Here `ease` splits a game's winnable deals in three. `benchmarks.solver --cuts` prints them."""
UNCALIBRATED = (GAMES / 3, 2 * GAMES / 3)
_THIRDS = (Grade.HARD, Grade.MEDIUM, Grade.EASY)


class Band(NamedTuple):
    """A band runs from the lowest to the highest share of games that the careless player wins."""

    low: float
    high: float


ANY_RATE = Band(0, 1)


def is_in_band(rules: Variant, start: Position, band: Band) -> bool:
    """Play only as many of the games as it takes to rule the deal out."""
    wins = 0
    for played, end in enumerate(_endings(rules, start), 1):
        wins += end.won
        if wins / GAMES > band.high or (wins + GAMES - played) / GAMES < band.low:
            return False
    return True


def grade(rules: Variant, start: Position) -> Grade:
    """The same deal always gets the same grade."""
    third = bisect(CUTS.get(rules.key, UNCALIBRATED), ease(rules, start))
    return _THIRDS[third]


def has_grade(rules: Variant, start: Position, level: Grade) -> bool:
    """Most deals of another grade are ruled out after a few games, by their wins alone."""
    edges, third = (0, *CUTS.get(rules.key, UNCALIBRATED), GAMES), _THIRDS.index(level)
    wins = Band((edges[third] - 1) / GAMES, edges[third + 1] / GAMES)
    return is_in_band(rules, start, wins) and grade(rules, start) is level


def ease(rules: Variant, start: Position) -> float:
    """Count how many of `GAMES` the player wins, plus a fraction for how far the games get.

    The fraction only breaks ties, but in some variants nearly every deal ties at no wins.
    """
    solver, ends = solver_for(rules), list(_endings(rules, start))
    left = sum(solver.work_left(end) for end in ends) / (GAMES * solver.work_left(start))
    return sum(end.won for end in ends) + max(0, 1 - left)


def _endings(rules: Variant, start: Position) -> Iterator[Position]:
    random, ends = _games_so_far(rules, start)
    for game in range(GAMES):
        if game == len(ends):
            ends.append(solver_for(rules).play_fallibly(start, random))
        yield ends[game]


@lru_cache(maxsize=1)
def _games_so_far(rules: Variant, start: Position) -> tuple[Random, list[Position]]:
    """A deal is asked about twice, to keep it and to grade it, but its games are played once."""
    return Random(0), []
