"""Clearing games' answers to what `Rules` asks. Each is a function that takes the rules first."""

from functools import cached_property

from engine.clearing import assists, hint, how_to_play, play, refusals
from engine.clearing.rules import ClearingRules
from engine.clearing.solver.family import ClearingSolver
from engine.solver.family import Solver


class Clearing(ClearingRules):
    opening = play.opening
    legal_moves = play.legal_moves
    why_illegal = refusals.why_illegal
    advance = play.advance
    can_draw = play.can_draw

    merit = assists.merit
    advise = hint.advise
    is_stuck = assists.is_stuck
    skip = assists.skip
    safe_move = assists.safe_move

    goal_in_words = how_to_play.goal_of
    rule_in_brief = how_to_play.rule_in_brief
    rules_in_words = how_to_play.rules_of
    controls_in_words = how_to_play.controls_of
    why_stranded = refusals.why_stranded
    aside = how_to_play.aside

    @cached_property
    def solver(self) -> Solver:
        return ClearingSolver(self)
