"""Each clearing game is given the search that suits it, and a careless player to grade it."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.clearing.assists import merit
from engine.clearing.rules import ClearingRules
from engine.clearing.solver import runs, short_pairs
from engine.clearing.solver.pairs import PairSearch
from engine.clearing.solver.shortcuts import best_shortcut
from engine.legal import legal_moves
from engine.moves import Line
from engine.position import Position
from engine.search.lines import Shortcut
from engine.search.solver import Solver
from engine.search.stepwise import Budget, Search

CARELESSNESS = 2.0
"""The careless player's errors in judging a move have this spread, in units of its merit."""


@dataclass(frozen=True)
class ClearingSolver(Solver):
    rules: ClearingRules

    def search(self, position: Position) -> Search:
        if self.rules.in_pairs:
            return PairSearch(self.rules, position).search()
        return runs.search(self.rules, position)

    def shorter_searches(self, position: Position) -> Iterator[Search]:
        if self.rules.in_pairs:
            pairs = PairSearch(self.rules, position)
            yield from (short_pairs.sweep(pairs, width) for width in short_pairs.WIDTHS)
        else:
            yield runs.sweep(self.rules, position, runs.FULL_WIDTH)

    def shortcut(self, start: Position, played: Line, budget: Budget) -> Shortcut | None:
        return best_shortcut(self, self.rules, start, played, budget)

    def fewest_left(self, position: Position) -> int:
        return self.work_left(position) // (2 if self.rules.in_pairs else 1)

    def work_left(self, position: Position) -> int:
        return self.rules.goal.cards - position.cards_home

    def play_fallibly(self, start: Position, random: Random) -> Position:
        """It takes the move that looks best at a glance, and draws only if none is useful."""
        rules, position = self.rules, start
        while not position.won and (moves := legal_moves(rules, position)):
            looks = [merit(rules, position, m) + random.gauss(0, CARELESSNESS) for m in moves]
            position = rules.advance(position, moves[looks.index(max(looks))])
        return position
