"""Searches steer by this rough measure of the work left in a position."""

from functools import lru_cache
from itertools import pairwise

from engine.building.rules import BuildingRules
from engine.cards import UNSEEN, Cards
from engine.position import Position


def work_left(rules: BuildingRules, position: Position) -> int:
    """Lower is nearer to a win. The weights were tuned on FreeCell and Spider deals."""
    work = 2 * (rules.size - sum(position.foundations))
    work += 4 * (len(position.cells) - position.cells.count(b""))
    work += 6 * len(position.waste) + (4 if rules.draw else 7) * len(position.stock)
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        if column:
            work += _column_work(rules, column, face_down)
    return work


@lru_cache(maxsize=20_000)
def _column_work(rules: BuildingRules, column: Cards, face_down: int) -> int:
    work = 6 + 14 * face_down
    face_up = column[face_down:].replace(bytes([UNSEEN]), b"")
    if not face_up:
        return work
    lowest = rules.level(face_up[0])
    for upper, lower in pairwise(face_up):
        if lower not in rules.holds[upper]:
            work += 8 if rules.foundations.whole_runs else 2
        elif rules.tableau.lift and lower not in rules.carries[upper]:
            work += 4
        if rules.level(lower) > lowest and not rules.foundations.whole_runs:
            work += 3  # It must move before a card beneath it can go home.
        lowest = min(lowest, rules.level(lower))
    return work
