"""Each clearing game is given the search that suits it, and a careless player to grade it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from random import Random

from engine.clearing import runs
from engine.clearing.pairs import Pairing, ShortPairing
from engine.clearing.rules import ClearingRules
from engine.legal import legal_moves
from engine.moves import DRAW, Line, Move
from engine.play import outcomes, positions_along
from engine.position import Position, Seen
from engine.search.lines import Shortcut
from engine.search.solver import Solver
from engine.search.stepwise import Budget, Search, in_turn, run
from engine.search.walks import breadth_first

CARELESSNESS = 2.0
"""The careless player's errors in judging a move have this spread, in units of its merit."""
LONGEST_SHORTCUT = 12
"""A review spells out so many card moves at most."""
NEARBY = 150
"""So many positions are looked at from each point of a won game."""


@dataclass(frozen=True)
class ClearingSolver(Solver):
    rules: ClearingRules

    def search(self, position: Position) -> Search:
        if self.rules.in_pairs:
            return Pairing(self.rules, position).search()
        sweep = partial(runs.sweep, self.rules, position)
        return in_turn(sweep(runs.QUICK_WIDTH), sweep(runs.FULL_WIDTH))

    def shorter_searches(self, position: Position) -> Iterator[Search]:
        if self.rules.in_pairs:
            yield from map(ShortPairing(self.rules, position).sweep, ShortPairing.widths)
        else:
            yield runs.sweep(self.rules, position, runs.FULL_WIDTH)

    def fewest_left(self, position: Position) -> int:
        return self.work_left(position) // (2 if self.rules.in_pairs else 1)

    def work_left(self, position: Position) -> int:
        return self.rules.goal.cards - position.cards_home

    def play_fallibly(self, start: Position, random: Random) -> Position:
        """It takes the move that looks best at a glance, and draws only if none is useful."""
        rules, position = self.rules, Seen(start)
        while not position.won and (moves := legal_moves(rules, position)):
            move = max(moves, key=lambda m: random.gauss(rules.merit(position, m), CARELESSNESS))
            position = Seen(rules.advance(position, move))
        return position

    def shortcut(self, start: Position, played: Line, budget: Budget) -> Shortcut | None:
        """Only draws can be wasted. Find where most were and, among equals, is quickest to read."""
        positions = list(positions_along(self.rules, start, played))
        # Without pairs the waste holds every move, so no table but the last has a quicker way.
        rejoining = self._rejoining(positions, played, budget) if self.rules.in_pairs else ()
        found = chain(rejoining, self._endings(positions, played, budget))
        shorter = (each for each in found if each.saving > 0)
        return max(shorter, key=lambda each: (each.saving, -len(each.played)), default=None)

    def _rejoining(self, along: list[Position], played: Line, budget: Budget) -> Iterator[Shortcut]:
        def onward(position: Position) -> Iterator[tuple[Move, Position]]:
            return outcomes(self.rules, position, legal_moves(self.rules, position))

        reached_at = {position.layout: moves for moves, position in enumerate(along)}
        for after, position in enumerate(along):
            for end, way in islice(breadth_first(position, onward, attrgetter("layout")), NEARBY):
                if end.layout in reached_at and len(way) <= LONGEST_SHORTCUT:
                    yield Shortcut(after, position, played[after : reached_at[end.layout]], way)
            if not after % 10 and not budget():
                return

    def _endings(self, along: list[Position], played: Line, budget: Budget) -> Iterator[Shortcut]:
        for after in reversed(range(len(played))):
            win = run(self.search(along[after]), budget).moves
            better = win and self.shortened(along[after], win, budget)
            if not better or len(better) - better.count(DRAW) > LONGEST_SHORTCUT:
                return
            yield Shortcut(after, along[after], played[after:], better)
