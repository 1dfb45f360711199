"""The dead ends of a much easier Klondike are dead ends of the real game too.

Suppose that every card which is not still where it was dealt could be fetched from the stock or
a foundation whenever it is wanted, and put away again. All that then matters is how many
dealt cards each column holds, so a few hundred states stand for millions. What remains hard is
room: two twins can hold only two cards, and Kings need empty columns.
The terms and card masks are those of `klondike_model`.
"""

from engine.building.solver.klondike_model import (
    ALL_CARDS,
    BIT,
    EACH,
    SUIT_MASK,
    TALON_FIELD,
    Graph,
)
from engine.cards import Suit, card_of
from engine.search.space import Memo

_SUITS = [SUIT_MASK[BIT[card_of(0, suit)]] for suit in Suit]
_PAIR_SIZE = (0, 1, 1, 2)


def hopeful_depths(graph: Graph) -> Memo[int, bool]:
    """Map each value of a state's dealt field to False if no such state can be won."""
    stock = graph.talons[graph.start & TALON_FIELD].cards

    def is_hopeful(field: int) -> bool:
        face_down, anchors, columns = graph.dealt[field]
        dealt, showing = face_down | anchors, ALL_CARDS ^ face_down
        stuck = _stuck_on_table(dealt) & ~stock
        for bit in EACH[anchors]:
            lower = SUIT_MASK[bit] & bit - 1
            can_leave = _has_room(stuck | bit, showing, anchors ^ bit, 7 - columns) or (
                not lower & dealt
                and _has_room(stuck, showing ^ lower ^ bit, anchors ^ bit, 7 - columns)
            )
            if can_leave and hopeful[field - graph.dealt_step[bit]]:
                return True
        return not anchors

    hopeful: Memo[int, bool] = Memo(is_hopeful)
    return hopeful


def _stuck_on_table(dealt: int) -> int:
    """Find the uncovered cards that wait for a lower one of their suit which has not moved."""
    cards = 0
    for suit in _SUITS:
        blocked = dealt & suit
        cards |= suit & -(blocked & -blocked)
    return cards & ~dealt


def _has_room(stuck: int, hosts: int, anchors: int, spaces: int) -> bool:
    """Tell whether each stuck card can lie in a run of `hosts` from an anchor or a space."""
    kings = 0
    for chain in (0, 2):
        unplaced = 0
        for shift in range(chain, 52, 4):
            if unplaced > _PAIR_SIZE[hosts >> shift & 3]:
                return False
            fetched = unplaced - _PAIR_SIZE[anchors >> shift & 3]
            unplaced = max(fetched, _PAIR_SIZE[stuck >> shift & 3])
        kings += unplaced
    return kings <= spaces
