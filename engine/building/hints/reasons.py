"""Hint gives a reason for each move that it advises."""

from engine.advice import Why
from engine.building.move_ranking import is_progress, turns_a_card
from engine.building.rules import BuildingRules
from engine.moves import Area, Move, Pile
from engine.position import Position


def plain_reason(rules: BuildingRules, position: Position, move: Move) -> tuple[Why, Pile | None]:
    """Say what a card move does by itself, with the column that it does it to."""
    after, source = rules.advance(position, move), move.source
    if turns_a_card(position, move):
        return Why.TURNS, source
    if after.cards_home > position.cards_home:
        return Why.COMPLETES if rules.foundations.whole_runs else Why.HOME, None
    if source.area is Area.WASTE:
        return Why.FROM_WASTE, None
    if source.area is Area.CELL:
        return Why.FREES_CELL, None
    if source.area is Area.COLUMN:
        if not after.columns[source.slot]:
            return Why.EMPTIES, source
        if is_progress(rules, position, move):
            return Why.UNCOVERS, source
    return Why.PREPARES, None
