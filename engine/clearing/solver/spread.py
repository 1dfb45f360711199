"""A spread is one integer, with a bit for each place that still holds its card."""

from engine.cards import rank_of
from engine.clearing.rules import ClearingRules
from engine.position import Position


class BitSpread:
    def __init__(self, rules: ClearingRules, position: Position) -> None:
        self._places = [
            (slot, 1 << slot, sum(1 << cover for cover in rules.covers[slot]), rank_of(cards[0]))
            for slot, cards in enumerate(position.columns)
            if cards
        ]
        self.start = sum(bit for _, bit, _, _ in self._places)

    def free(self, spread: int) -> list[tuple[int, int]]:
        """List each free card's place and rank."""
        return [
            (slot, rank)
            for slot, bit, covers, rank in self._places
            if spread & bit and not spread & covers
        ]
