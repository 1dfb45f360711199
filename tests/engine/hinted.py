"""Games played by Hint, which are slow, so the tests of a run share them."""

from functools import cache
from unittest.mock import patch

from engine.building.hints.klondike.plan import plan_to_uncover
from engine.play import apply_line
from engine.position import seen_by_player
from tests.support.samples import wander

plan_at = cache(plan_to_uncover)
"""Lets a test look at the plan behind a hint without paying for it again."""


def follow(rules, position, single_moves=0):
    """Each position that following Hint passes through, with the advice given there.

    The first hints can be played a move at a time: the advice may change as the stock goes round.
    """
    visited = {}
    while position not in visited:
        visited[position] = advice = rules.advise(seen_by_player(position))
        if advice is None:
            return list(visited.items())
        line = advice.line[:1] if len(visited) < single_moves else advice.line
        position = apply_line(rules, position, line)
    raise AssertionError("The hints go in a circle.")


@cache
def hinted_games(rules):
    """One from a deal, and one from where 40 random moves led."""
    with patch("engine.building.hints.advise.plan_to_uncover", plan_at):
        return [follow(rules, wander(rules, seed, 40 * seed), single_moves=40) for seed in range(2)]
