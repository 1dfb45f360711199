"""How hard a deal is, from how a fallible player who cannot peek gets on with it."""

from bisect import bisect
from functools import lru_cache
from random import Random

from engine.grade import Grade
from engine.heuristic import work_left
from engine.hints.move_ranking import is_progress, is_tidying
from engine.legal import can_draw
from engine.moves import DRAW, Area, Move
from engine.play import advance
from engine.position import Position, Seen, seen_by_player
from engine.progress import distinct_moves
from engine.rules import Rules

GAMES = 60
CARELESSNESS = 3.0
"""The spread of the player's errors in judging a move, in units of `work_left`."""
PATIENCE = 30
"""Draws in a row after which a stock that goes round is given up."""

CUTS = {
    "klondike-1": (0.598, 46.561),
    "klondike-3": (0.480, 11.208),
    "cast-out-nines": (3.226, 13.441),
    "freecell": (0.102, 2.821),
    "spider-1": (6.782, 16.378),
    "spider-2": (0.312, 0.360),
    "spider-4": (0.215, 0.248),
    "deuces": (0.453, 9.592),
    "busy-aces": (3.802, 49.574),
}
"""Where `ease` splits a variant's winnable deals in three. From `benchmarks.solver --cuts`."""
UNCALIBRATED = (GAMES / 3, 2 * GAMES / 3)


def grade(rules: Rules, start: Position) -> Grade:
    """The same deal always gets the same grade."""
    third = bisect(CUTS.get(rules.key, UNCALIBRATED), ease(rules, start))
    return (Grade.HARD, Grade.MEDIUM, Grade.EASY)[third]


@lru_cache(maxsize=1)  # A constructed deal is asked about twice: to keep it, and to grade it.
def ease(rules: Rules, start: Position) -> float:
    """How many of `GAMES` the player wins, plus a fraction for how far the games get.

    The fraction only breaks ties, but in some variants nearly every deal ties at no wins.
    """
    random = Random(0)
    ends = [_play(rules, start, random) for _ in range(GAMES)]
    left = sum(work_left(rules, end) for end in ends) / (GAMES * work_left(rules, start))
    return sum(end.won for end in ends) + max(0, 1 - left)


def _play(rules: Rules, position: Position, random: Random) -> Position:
    visited, draws = set(), 0
    while draws < PATIENCE or not rules.redeals:
        move = _choose(rules, seen_by_player(position), random)
        if move is None:
            break
        position = advance(rules, position, move)
        draws = draws + 1 if move == DRAW else 0
        if move != DRAW:
            if position in visited:
                break
            visited.add(position)
    return position


def _choose(rules: Rules, seen: Seen, random: Random) -> Move | None:
    """The move that looks best one move ahead, or a draw if none beats staying put."""
    moves = [m for m in distinct_moves(rules, seen) if m.source.area is not Area.FOUNDATION]
    useful = [m for m in moves if is_progress(rules, seen, m) or is_tidying(rules, seen, m)]
    drawable = can_draw(rules, seen)
    looks = {
        move: work_left(rules, advance(rules, seen, move)) + random.gauss(0, CARELESSNESS)
        for move in useful or (moves if seen.stock and not drawable else ())
    }
    if drawable:
        looks[DRAW] = work_left(rules, seen) + CARELESSNESS
    return min(looks, key=looks.__getitem__, default=None)
