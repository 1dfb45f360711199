"""The careless player cannot peek, looks one move ahead, and misjudges at random."""

from random import Random

from engine.building.heuristic import work_left
from engine.building.move_ranking import is_progress, is_tidying
from engine.building.progress import distinct_moves
from engine.building.rules import BuildingRules
from engine.moves import DRAW, Area, Move
from engine.position import Position, Seen, seen_by_player

CARELESSNESS = 3.0
"""The player's errors in judging a move have this spread, in units of `work_left`."""
PATIENCE = 30
"""A stock that goes round is given up after so many draws in a row."""


def play_fallibly(rules: BuildingRules, position: Position, random: Random) -> Position:
    visited, draws = set(), 0
    while draws < PATIENCE or not rules.redeals:
        move = _choose(rules, seen_by_player(position), random)
        if move is None:
            break
        position = rules.advance(position, move)
        draws = draws + 1 if move == DRAW else 0
        if move != DRAW:
            if position in visited:
                break
            visited.add(position)
    return position


def _choose(rules: BuildingRules, seen: Seen, random: Random) -> Move | None:
    """Choose the move that looks best one move ahead, or a draw if none beats staying put."""
    moves = [m for m in distinct_moves(rules, seen) if m.source.area is not Area.FOUNDATION]
    useful = [m for m in moves if is_progress(rules, seen, m) or is_tidying(rules, seen, m)]
    drawable = rules.can_draw(seen)
    looks = {
        move: work_left(rules, rules.advance(seen, move)) + random.gauss(0, CARELESSNESS)
        for move in useful or (moves if seen.stock and not drawable else ())
    }
    if drawable:
        looks[DRAW] = work_left(rules, seen) + CARELESSNESS
    return min(looks, key=looks.__getitem__, default=None)
