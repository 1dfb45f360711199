"""Each building game is given the search that suits it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from engine.building.heuristic import work_left
from engine.building.rules import BuildingRules
from engine.building.solver import best_first, freecell, freecell_search, klondike, one_pass, spider
from engine.building.solver.fallible import play_fallibly
from engine.building.solver.klondike_short import FEW_MOVES, FEW_PLAYS, ShortKlondike
from engine.building.solver.repair import RepairableLine
from engine.building.solver.reverse_deal import build_row_deal, build_waste_deal, looks_shuffled
from engine.building.solver.shortcuts import best_shortcut
from engine.building.solver.simplify_line import simplify
from engine.deals import Deal
from engine.moves import Line
from engine.plays import count_plays
from engine.position import Position
from engine.search import beam
from engine.search.lines import KnownLine, Shortcut
from engine.search.solver import Solver
from engine.search.stepwise import Budget, Search, Verdict

_repairable_line = lru_cache(maxsize=8)(RepairableLine)
"""The coach asks about the same line after every move."""


@dataclass(frozen=True)
class BuildingSolver(Solver):
    rules: BuildingRules
    draws_are_free: bool = False

    def search(self, position: Position) -> Search:
        return search_for(self.rules, position)

    def shorter_searches(self, position: Position) -> Iterator[Search]:
        if space := _space(self.rules, position, self.draws_are_free):
            yield from (beam.sweep(space, width) for width in space.widths)

    def length(self, line: Line) -> int:
        return count_plays(self.rules, line) if self.draws_are_free else len(line)

    def simplified(self, position: Position, line: Line) -> Line:
        return simplify(self.rules, position, line)

    def known_line(self, start: Position, line: Line) -> KnownLine:
        return _repairable_line(self.rules, start, line)

    def shortcut(self, start: Position, played: Line, budget: Budget) -> Shortcut | None:
        return best_shortcut(self.rules, start, played, budget, self.length)

    def fewest_left(self, position: Position) -> int:
        rules = self.rules
        if rules.foundations.whole_runs:
            # Each card must be turned, and one move turns one, or two if it also completes a run.
            return max(0, sum(position.face_down) - position.foundations.count(0))
        draws = len(position.stock) // rules.draw if rules.draw and not self.draws_are_free else 0
        return rules.size - position.cards_home + draws

    def play_fallibly(self, start: Position, random: Random) -> Position:
        return play_fallibly(self.rules, start, random)

    def work_left(self, position: Position) -> int:
        return work_left(self.rules, position)

    @property
    def wanders(self) -> bool:
        return klondike.handles(self.rules)

    @property
    def builds_deals(self) -> bool:
        return _deal_builder(self.rules) is not None

    def build_deal(self, random: Random) -> Deal | None:
        build = _deal_builder(self.rules)
        deal = build(self.rules, random) if build else None
        return deal if deal and looks_shuffled(self.rules, deal.deck) else None


def search_for(rules: BuildingRules, position: Position) -> Search:
    if klondike.handles(rules):
        return klondike.search(rules, position)
    if freecell.handles(rules):
        return freecell_search.search(rules, position)
    space = _space(rules, position)
    if space is None:
        return best_first.search(rules, position)
    return beam.search(space) if space.complete else _with_losses_confirmed(rules, position, space)


def _with_losses_confirmed(
    rules: BuildingRules, position: Position, space: beam.Space[Any]
) -> Search:
    """A model that leaves moves out cannot prove a loss, so the general search checks it."""
    answer = yield from beam.search(space)
    if answer.verdict is Verdict.UNWINNABLE:
        answer = yield from best_first.search(rules, position)
    return answer


def _space(
    rules: BuildingRules, position: Position, draws_are_free: bool = False
) -> beam.Space[Any] | None:
    if klondike.handles(rules):
        return ShortKlondike(rules, position, FEW_PLAYS if draws_are_free else FEW_MOVES)
    if freecell.handles(rules):
        return freecell.FreeCell(rules, position)
    if spider.handles(rules):
        return spider.Spider(position)
    return one_pass.OnePass(rules, position) if one_pass.handles(rules) else None


def _deal_builder(rules: BuildingRules) -> Callable[[BuildingRules, Random], Deal | None] | None:
    """Choose the way to build deals for a game whose random ones are seldom solved."""
    if rules.foundations.whole_runs and rules.suits > 1 and not spider.handles(rules):
        return build_row_deal
    return build_waste_deal if rules.is_cramped else None
