"""These functions say what a game's piles hold, and what a move takes from them."""

from collections import Counter

from engine.cards import Card, Cards
from engine.message import Message, _
from engine.moves import Area, Move, Pile
from engine.position import Position
from engine.variant import Variant


def cards_in(rules: Variant, position: Position, pile: Pile) -> Cards:
    """Return a pile's cards, face-down ones included."""
    match pile.area:
        case Area.COLUMN:
            return position.columns[pile.slot]
        case Area.CELL:
            return position.cells[pile.slot]
        case Area.FOUNDATION:
            return rules.foundation_runs[pile.slot][: position.foundations[pile.slot]]
        case Area.WASTE:
            return position.waste
        case Area.STOCK:
            return position.stock
        case Area.UPCARD:
            return position.upcard
        case Area.DISCARDS:
            return position.discards


def why_absent(rules: Variant, *piles: Pile) -> Message | None:
    for pile in piles:
        if pile not in rules.piles:
            return _("{game} has no pile {pile}.", game=rules.name, pile=str(pile))
    return None


def unseen_cards(rules: Variant, seen: Position) -> list[Card]:
    """List the cards that have not shown, in the order of the pack."""
    shown = b"".join(cards_in(rules, seen, pile) for pile in rules.piles)
    return list((Counter(rules.pack) - Counter(shown)).elements())


def moved_card(rules: Variant, position: Position, move: Move) -> Card:
    """Return the card that a move takes, or the one that heads its run."""
    return cards_in(rules, position, move.source)[-move.size]


def is_pointless(position: Position, move: Move) -> bool:
    """Tell whether a move only swaps one empty column or cell for another."""
    (area, source), (target_area, target), size = move
    if area is not target_area or area is not Area.COLUMN:
        return area is target_area is Area.CELL
    return size == len(position.columns[source]) and not position.columns[target]


def worthwhile_moves(rules: Variant, position: Position) -> list[Move]:
    return [move for move in rules.card_moves(position) if not is_pointless(position, move)]
