"""With every card in sight, Hint follows the solver, in a way that cannot go in circles.

Each hint is a fresh search, so two hints in a row may come from different lines and undo each
other. The solver's move is given only if following its fresh answers soon reaches progress.
"""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from engine.building.move_ranking import is_progress
from engine.building.progress import distinct_moves, rearrangements, work_left
from engine.building.rules import BuildingRules
from engine.building.solver import one_pass
from engine.building.solver.family import BuildingSolver
from engine.moves import Move
from engine.position import Position
from engine.search.stepwise import Answer, Verdict, run

DETOUR_LIMIT = 8
REARRANGEMENT_LIMIT = 1500


class _Effort(NamedTuple):
    """The budgets count steps, not time, so the same table gets the same hint."""

    search: int
    following: int
    """All the searches along a detour share these steps."""
    fallback: int
    """All the positions tried when the solver goes back and forth share these steps."""


THOROUGH = _Effort(search=300, following=2400, fallback=400)
QUICK = _Effort(search=20, following=24, fallback=0)
"""A one-pass game's ending is nearly always won at once or lost, so more is seldom of use."""


def winning_move(rules: BuildingRules, position: Position) -> Move | None:
    """Find a move that keeps a win in hand, if no card is hidden or left to draw."""
    if any(position.face_down) or position.stock or rules.can_draw(position):
        return None
    answer, _ = _search(rules, position)
    if _solver_progresses(rules, position):
        return answer.moves[0]
    if answer.verdict is Verdict.UNWINNABLE or not _effort(rules).fallback:
        return None
    return _toward_winning_progress(rules, position)


def _effort(rules: BuildingRules) -> _Effort:
    return QUICK if one_pass.handles(rules) else THOROUGH


@lru_cache(maxsize=256)
def _search(rules: BuildingRules, position: Position) -> tuple[Answer, int]:
    """Return the solver's answer, and the steps that it took."""
    steps, limit = count(), _effort(rules).search
    return run(BuildingSolver(rules).search(position), lambda: next(steps) < limit), next(steps)


def _solver_progresses(rules: BuildingRules, position: Position) -> bool:
    steps = 0
    for _ in range(DETOUR_LIMIT):
        answer, spent = _search(rules, position)
        if not answer.moves or (steps := steps + spent) > _effort(rules).following:
            return False
        if is_progress(rules, position, move := answer.moves[0]):
            return True
        position = rules.advance(position, move)
    return False


def _toward_winning_progress(rules: BuildingRules, start: Position) -> Move | None:
    """Find the first move to the nearest progress after which the solver still wins.

    The next hint will search a subset of these positions, so it finds the rest of the same route
    within the same budget.
    """
    steps = 0
    tried: set[Position] = set()
    for depth in rearrangements(rules, start, REARRANGEMENT_LIMIT):
        first_moves = {
            _sorted(rules.advance(position, move)): (*route, move)[0]
            for position, route in depth
            for move in distinct_moves(rules, position)
            if is_progress(rules, position, move)
        }
        for after in sorted(first_moves.keys() - tried, key=lambda p: (work_left(rules, p), p)):
            tried.add(after)
            answer, spent = _search(rules, after)
            if answer.verdict is Verdict.WINNABLE:
                return first_moves[after]
            if (steps := steps + spent) > _effort(rules).fallback:
                return None
    return None


def _sorted(position: Position) -> Position:
    """Sort columns and cells, so that routes which fill them in another order compare equal."""
    return position._replace(
        columns=tuple(sorted(position.columns)), cells=tuple(sorted(position.cells))
    )
