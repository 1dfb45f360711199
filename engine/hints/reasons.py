"""Why Hint advises a move, in a few words."""

from enum import StrEnum

from engine.hints.move_ranking import is_progress, turns_a_card
from engine.message import Message, _
from engine.moves import Area, Move, Pile
from engine.play import advance
from engine.position import Position
from engine.rules import Rules


class Why(StrEnum):
    """The values are stored with games: never change or reuse one."""

    SAFE = "safe"
    HOME = "home"
    TURNS = "turns"
    DIGS = "digs"
    EMPTIES = "empties"
    FREES_CELL = "frees-cell"
    UNCOVERS = "uncovers"
    BUILDS = "builds"
    COMPLETES = "completes"
    FROM_WASTE = "from-waste"
    FILLS = "fills"
    PREPARES = "prepares"
    DRAW = "draw"
    SKIP = "skip"


def explain(why: Why, pile: Pile | None) -> Message:
    """A phrase in lower case, to follow the move."""
    number = pile.slot + 1 if pile else 0
    return {
        Why.SAFE: _("is safe to send home"),
        Why.HOME: _("brings a card home"),
        Why.TURNS: _("turns a card in column {number}", number=number),
        Why.DIGS: _("helps to turn a card in column {number}", number=number),
        Why.EMPTIES: _("empties column {number}", number=number),
        Why.FREES_CELL: _("frees a cell"),
        Why.UNCOVERS: _("uncovers a card in column {number}", number=number),
        Why.BUILDS: _("builds a longer run"),
        Why.COMPLETES: _("completes a run"),
        Why.FROM_WASTE: _("frees the cards behind it"),
        Why.FILLS: _("fills a space, so that you can deal"),
        Why.PREPARES: _("prepares a later move"),
        Why.DRAW: _("brings new cards"),
        Why.SKIP: _("finds the next card that plays"),
    }[why]


def plain_reason(rules: Rules, position: Position, move: Move) -> tuple[Why, Pile | None]:
    """What a card move does by itself, with the column that it does it to."""
    after, source = advance(rules, position, move), move.source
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
