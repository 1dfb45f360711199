"""This is where each family's Hint, solver and teacher are chosen, apart from its rules."""

from engine.advice import Advice
from engine.building.hints import advise as building_hint
from engine.building.rules import BuildingRules
from engine.building.solver.family import BuildingSolver
from engine.building.teacher import BuildingTeacher
from engine.clearing import hint as clearing_hint
from engine.clearing.rules import ClearingRules
from engine.clearing.solver import ClearingSolver
from engine.clearing.teacher import ClearingTeacher
from engine.position import Seen, seen_by_player
from engine.search.solver import Solver
from engine.teacher import Teacher
from engine.variant import Variant


def advise(rules: Variant, seen: Seen) -> Advice | None:
    """Return Hint's move, or None if the game is over or stuck or no way on can be found."""
    seen = seen_by_player(seen)  # The searches turn cards, and must find nothing under them.
    match rules:
        case BuildingRules():
            return building_hint.advise(rules, seen)
        case ClearingRules():
            return clearing_hint.advise(rules, seen)
    raise TypeError(f"{rules.name} belongs to no family that has a Hint.")


def solver_for(rules: Variant, *, in_plays: bool = False) -> Solver:
    """Return the game's searches, which see every card. They count moves, or else plays."""
    match rules:
        case BuildingRules():
            return BuildingSolver(rules, in_plays and rules.redeals)
        case ClearingRules():
            return ClearingSolver(rules)
    raise TypeError(f"{rules.name} belongs to no family that has a solver.")


def teacher_for(rules: Variant) -> Teacher:
    match rules:
        case BuildingRules():
            return BuildingTeacher(rules)
        case ClearingRules():
            return ClearingTeacher(rules)
    raise TypeError(f"{rules.name} belongs to no family that has a lesson.")
