"""A table with no way on that a button could play is given a verdict, which says why."""

from enum import Enum

from engine.forced import has_more_to_draw
from engine.message import Message, _
from engine.moves import takes_back
from engine.piles import worthwhile_moves
from engine.position import Seen
from engine.variant import Variant


class Impasse(Enum):
    NO_MOVE = _("No moves left.")
    """No card can move, now or after any draws."""
    NO_HELP = _("No move helps.")
    """Cards can still be shifted, but it is proven that this leads nowhere."""
    ONLY_TAKE_BACKS = _("Only a card from home can move.")
    """That may open a way on."""

    @property
    def is_dead_end(self) -> bool:
        return self is not Impasse.ONLY_TAKE_BACKS

    @property
    def verdict(self) -> Message:
        return self.value


def impasse(rules: Variant, seen: Seen) -> Impasse | None:
    """Return None while there is something to press. It is slow only where `is_stuck` is."""
    if seen.won:
        return None
    if rules.is_stuck(seen):
        return Impasse.NO_HELP if rules.card_moves(seen) else Impasse.NO_MOVE
    if has_more_to_draw(rules, seen) or not all(map(takes_back, worthwhile_moves(rules, seen))):
        return None
    return Impasse.ONLY_TAKE_BACKS
