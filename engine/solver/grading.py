"""How hard a deal is, from how a fallible player who cannot peek gets on with it."""

from bisect import bisect
from functools import lru_cache
from random import Random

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
"""Where `ease` splits a variant's winnable deals in three. From `benchmarks.solver --cuts`."""
UNCALIBRATED = (GAMES / 3, 2 * GAMES / 3)


def grade(rules: Variant, start: Position) -> Grade:
    """The same deal always gets the same grade."""
    third = bisect(CUTS.get(rules.key, UNCALIBRATED), ease(rules, start))
    return (Grade.HARD, Grade.MEDIUM, Grade.EASY)[third]


@lru_cache(maxsize=1)  # A constructed deal is asked about twice: to keep it, and to grade it.
def ease(rules: Variant, start: Position) -> float:
    """How many of `GAMES` the player wins, plus a fraction for how far the games get.

    The fraction only breaks ties, but in some variants nearly every deal ties at no wins.
    """
    random, solver = Random(0), solver_for(rules)
    ends = [solver.play_fallibly(start, random) for _ in range(GAMES)]
    left = sum(solver.work_left(end) for end in ends) / (GAMES * solver.work_left(start))
    return sum(end.won for end in ends) + max(0, 1 - left)
