"""Building games' answers to what `Rules` asks. Each is a function that takes the rules first."""

from functools import cached_property
from typing import TYPE_CHECKING

from engine.advice import Advice
from engine.building import assists, how_to_play, legal, move_ranking, play, progress, refusals
from engine.building.rules import BuildingRules
from engine.position import Seen

if TYPE_CHECKING:
    from engine.solver.family import Solver


class Building(BuildingRules):
    opening = play.opening
    legal_moves = legal.legal_moves
    why_illegal = refusals.why_illegal
    advance = play.advance
    can_draw = legal.can_draw

    merit = move_ranking.merit
    is_stuck = progress.is_stuck
    plainly_progresses = progress.plainly_progresses
    skip = assists.skip
    safe_move = assists.safe_move
    finishing_line = assists.finishing_line
    stock_plays = assists.ranked_stock_plays

    goal_in_words = how_to_play.goal_of
    rules_in_words = how_to_play.rules_of
    controls_in_words = how_to_play.controls_of
    why_stranded = refusals.why_stranded

    # These two import late: their searches know particular games, which are made from this class.

    def advise(self, seen: Seen) -> Advice | None:
        from engine.building.hints.advise import advise

        return advise(self, seen)

    @cached_property
    def solver(self) -> "Solver":
        from engine.building.solver.family import BuildingSolver

        return BuildingSolver(self)
