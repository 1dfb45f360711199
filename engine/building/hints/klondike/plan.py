"""Once Klondike's stock is known, Hint plans the best way to turn the next face-down card.

A card left in the stock stays available, while one put on the table takes up a place. So it
pays to play from the stock only as part of a plan that turns a card.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from engine.building.hints.klondike.model import PlanningModel, Step
from engine.building.hints.klondike.sampling import PlanTrials, with_face_down
from engine.building.rules import BuildingRules
from engine.building.solver import klondike
from engine.cards import PACK, UNSEEN, Card
from engine.moves import Line
from engine.position import Position
from engine.stock import knows_stock

CHOICE_LIMIT = 800
"""Once a plan is known, so many positions are looked at for a better one."""
PLAN_LIMIT = 6000
"""So many positions are looked at for any plan."""
RIVAL_GAP = 2.5
"""A plan gets a trial if its value is within so many presses of the best plan's."""


class _Plan(NamedTuple):
    path: tuple[int, ...]
    """The path includes its first and last states."""
    last: Step
    presses: int


def plan_to_uncover(rules: BuildingRules, start: Position) -> Line | None:
    """Find the best way to turn a card or, with none left to turn, to reach a sure finish.

    A plan that takes a card back is a last resort, and always the shortest, so that planning
    afresh after each move cannot go in circles.
    """
    hidden = _hidden_cards(rules, start)
    if not klondike.handles(rules) or not knows_stock(start) or hidden is None:
        return None
    model = PlanningModel(rules, with_face_down(start, hidden))
    plans = _plans(model, take_backs=False)
    plan = next(plans, None)
    if plan is None:
        plan = next(_plans(model, take_backs=True), None)
    elif hidden:
        plan = _best(model, start, hidden, [plan, *plans])
    return tuple(klondike.real_moves(rules, start, model, plan.path)) if plan else None


def _hidden_cards(rules: BuildingRules, position: Position) -> list[Card] | None:
    """Return the cards that must be the face-down ones, or None if the pack does not add up."""
    columns = zip(position.columns, position.face_down, strict=True)
    homes = zip(rules.foundation_runs, position.foundations, strict=True)
    known = b"".join(column[down:] for column, down in columns) + position.waste + position.stock
    known += b"".join(run[:height] for run, height in homes)
    hidden = [card for card in PACK if card not in known]
    adds_up = len(hidden) == sum(position.face_down) == len(PACK) - len(known)
    return hidden if adds_up and UNSEEN not in known else None


def _plans(model: PlanningModel, *, take_backs: bool) -> Iterator[_Plan]:
    """Yield the shortest first. Until one is found, the limit never cuts a depth short."""
    frontier: list[tuple[tuple[int, ...], int]] = [((model.start,), 0)]
    visited = {model.start}
    looked_at, found = 0, False
    while frontier and looked_at + len(frontier) <= PLAN_LIMIT:
        deeper = []
        for path, presses in frontier:
            if found and looked_at >= CHOICE_LIMIT:
                return
            looked_at += 1
            for step in model.steps(path[-1], take_backs=take_backs):
                if step.state in visited:
                    continue
                visited.add(step.state)
                if step.card in model.depths if model.depths else model.finishes(step.state):
                    found = True
                    yield _Plan((*path, step.state), step, presses + step.presses)
                else:
                    deeper.append(((*path, step.state), presses + step.presses))
        frontier = deeper


def _best(model: PlanningModel, start: Position, hidden: list[Card], plans: list[_Plan]) -> _Plan:
    def worth(plan: _Plan) -> float:
        return model.value_after(plan.path[-2], plan.last) - plan.presses

    ranked = sorted(((worth(plan), plan) for plan in plans), key=lambda pair: -pair[0])
    trials = PlanTrials(model, start, hidden)
    least = -inf if trials.is_exhaustive else ranked[0][0] - RIVAL_GAP
    rivals = [(value, plan) for value, plan in ranked if value >= least]
    return rivals[trials.best([(value, plan.path[-1]) for value, plan in rivals])][1]
