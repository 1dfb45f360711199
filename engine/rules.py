"""`Rules(...)` declares a building game, in which cards go home to foundations."""

from engine.building import assists, how_to_play, move_ranking, play, progress, refusals
from engine.building.rules import BuildingRules, Foundations, Tableau
from engine.cards import Match

__all__ = ["Foundations", "Match", "Rules", "Tableau"]


class Rules(BuildingRules):
    """Each method is a function of `engine.building` that takes the declaration first."""

    opening = play.opening
    card_moves = play.card_moves
    why_illegal = refusals.why_illegal
    advance = play.advance
    can_draw = play.can_draw

    merit = move_ranking.merit
    is_progress = move_ranking.is_progress
    draw_may_cost = progress.draw_may_cost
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
