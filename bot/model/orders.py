"""An order says what sort of winnable deal is wanted."""

from typing import NamedTuple

from engine.grade import Grade
from engine.solver.grading import ANY_RATE, Band
from engine.variant import Variant


class Order(NamedTuple):
    rules: Variant
    level: Grade | None = None
    band: Band = ANY_RATE
    """The careless player's share of wins should lie in it. That is a wish, and no promise."""

    @property
    def is_picky(self) -> bool:
        return self.band != ANY_RATE

    @property
    def shelf(self) -> str:
        """The pool keeps such deals apart under this name, lest players draw off the easy ones."""
        level = self.level or ""
        return f"{level} {self.band.low}-{self.band.high}" if self.is_picky else level
