"""`Clearing(...)` declares a clearing game. Each method takes the declaration first."""

from engine.clearing import assists, how_to_play, play, refusals
from engine.clearing.rules import ClearingRules


class Clearing(ClearingRules):
    opening = play.opening
    card_moves = play.card_moves
    why_illegal = refusals.why_illegal
    advance = play.advance
    can_draw = play.can_draw

    merit = assists.merit
    is_stuck = assists.is_stuck
    stranded_card = assists.stranded_card
    skip = assists.skip
    safe_move = assists.safe_move

    goal_in_words = how_to_play.goal_of
    rule_in_brief = how_to_play.rule_in_brief
    rules_in_words = how_to_play.rules_of
    controls_in_words = how_to_play.controls_of
    why_stranded = refusals.why_stranded
    aside = how_to_play.aside
