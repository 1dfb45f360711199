"""Each building game is given the search that suits it, and a careless player to grade it."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.building.progress import distinct_moves, useful_moves, work_left
from engine.building.rules import BuildingRules
from engine.building.solver import klondike, one_pass, spider
from engine.building.solver.freecell import FreeCell
from engine.building.solver.klondike import FEW_MOVES, FEW_PLAYS, ShortKlondike
from engine.building.solver.model import AnyGame
from engine.building.solver.reverse_deal import build_deal
from engine.building.solver.shortcuts import best_shortcut
from engine.deals import Deal
from engine.moves import DRAW, Line, Move
from engine.play import outcomes
from engine.position import Position, Seen, seen_by_player
from engine.search.lines import Shortcut
from engine.search.solver import Solver
from engine.search.space import Space
from engine.search.stepwise import Budget, Search

CARELESSNESS = 3.0
"""The careless player's errors in judging a move have this spread, in units of `work_left`."""
PATIENCE = 30
"""It gives up on a stock that goes round after so many draws in a row."""


@dataclass(frozen=True)
class BuildingSolver(Solver):
    rules: BuildingRules

    def search(self, position: Position) -> Search:
        if klondike.handles(self.rules):
            return klondike.search(self.rules, position)
        return self._space(position).search()

    def shorter_searches(self, position: Position) -> Iterator[Search]:
        space = self._space(position)
        return map(space.sweep, space.widths)

    def shortcut(self, start: Position, played: Line, budget: Budget) -> Shortcut | None:
        return best_shortcut(self.rules, start, played, budget, self.length)

    def fewest_left(self, position: Position) -> int:
        rules = self.rules
        if rules.foundations.whole_runs:
            # Each card must be turned, and one move turns one, or two if it also completes a run.
            return max(0, sum(position.face_down) - position.foundations.count(0))
        draws = len(position.stock) // rules.draw if rules.draw and not self.in_plays else 0
        return rules.size - position.cards_home + draws

    def play_fallibly(self, start: Position, random: Random) -> Position:
        position, visited, draws = start, set(), 0
        while move := self._careless_move(seen_by_player(position), random):
            position, draws = self.rules.advance(position, move), draws + 1 if move == DRAW else 0
            if (draws == PATIENCE and self.rules.redeals) or (position, draws) in visited:
                break
            visited.add((position, draws))
        return position

    def _careless_move(self, seen: Seen, random: Random) -> Move | None:
        """Choose the move that looks best one move ahead, or a draw if none beats staying put."""
        rules, drawable = self.rules, self.rules.can_draw(seen)
        fills = distinct_moves(rules, seen) if seen.stock and not drawable else ()
        looks = {
            move: work_left(rules, after) + random.gauss(0, CARELESSNESS)
            for move, after in outcomes(rules, seen, useful_moves(rules, seen) or fills)
        }
        if drawable:
            looks[DRAW] = work_left(rules, seen) + CARELESSNESS
        return min(looks, key=looks.__getitem__, default=None)

    def work_left(self, position: Position) -> int:
        return work_left(self.rules, position)

    @property
    def wanders(self) -> bool:
        return klondike.handles(self.rules)

    def build_deal(self, random: Random) -> Deal | None:
        return build_deal(self.rules, random)

    def _space(self, position: Position) -> Space[Any]:
        rules = self.rules
        if klondike.handles(rules):
            return ShortKlondike(rules, position, FEW_PLAYS if self.in_plays else FEW_MOVES)
        if rules.game == "freecell":
            return FreeCell(rules, position)
        if spider.handles(rules):
            return spider.Spider(rules, position)
        return (one_pass.OnePass if one_pass.handles(rules) else AnyGame)(rules, position)
