"""The coach, the review, par and the pool of deals need these things from a family of games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.deals import Deal
from engine.moves import Line
from engine.play import count_plays
from engine.position import Position
from engine.search.lines import Shortcut, simplify
from engine.search.stepwise import Budget, Search, run
from engine.variant import Variant


@dataclass(frozen=True)
class Solver(ABC):
    """A solver holds one game's searches, which see every card."""

    rules: Variant
    in_plays: bool = False

    @abstractmethod
    def search(self, position: Position) -> Search:
        """Find a win, or prove that there is none. The line is neither simplified nor checked."""

    @abstractmethod
    def shorter_searches(self, position: Position) -> Iterator[Search]:
        """Yield searches that aim at a short win, each dearer than the last."""

    def length(self, line: Line) -> int:
        """Measure a line in the unit that this solver keeps short."""
        return count_plays(self.rules, line) if self.in_plays else len(line)

    def shortened(self, position: Position, line: Line, budget: Budget) -> Line:
        """Return the shortest of a win and those that ever wider beams find within the budget."""
        for search in self.shorter_searches(position):
            if moves := run(search, budget).moves:
                line = min(line, simplify(self.rules, position, moves), key=self.length)
        return line

    @abstractmethod
    def shortcut(self, start: Position, played: Line, budget: Budget) -> Shortcut | None:
        """Find a short stretch of a won game that a line of less `length` would have covered."""

    @abstractmethod
    def fewest_left(self, position: Position) -> int:
        """Return a lower bound on the `length` of a win."""

    @abstractmethod
    def play_fallibly(self, start: Position, random: Random) -> Position:
        """Return where a careless player who cannot peek ends up."""

    @abstractmethod
    def work_left(self, position: Position) -> int:
        """A lower value is nearer to a win."""

    @property
    def wanders(self) -> bool:
        """`search` takes no care over length, so its line can be twice as long as need be."""
        return False

    def build_deal(self, random: Random) -> Deal | None:
        """Try to make a deal backwards from a win, for a game that `is_cramped`."""
        return None
