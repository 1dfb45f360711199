"""These searches for a deal always go the same way, and cost little."""

from random import Random
from unittest.mock import patch

from engine.solver.winnable import winnable_deal
from tests.support.samples import WINS, steps, winning_deal


def seeded_deal(rules, level=None, seed=2):
    """How low par goes is tested apart, and is most of a deal's cost."""
    with (
        patch("engine.solver.winnable.STEPS_FOR_PAR", 40),
        patch("engine.solver.winnable._hinted", return_value=None),
    ):
        return winnable_deal(rules, Random(seed), steps(20_000), level)


def seeded_search(order, _seconds):
    """It stands in for `find_deal` and `prove_deal`."""
    return seeded_deal(order.rules, None if order.is_picky else order.level)


def known_deal(order, _seconds):
    """It stands in for `prove_deal`, with no search."""
    rules = order.rules
    return next((winning_deal(rules) for record in WINS if record.rules is rules), None)
