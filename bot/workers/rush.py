"""Finds a deal that a player is waiting for, and leaves its par and grade until afterwards."""

from random import SystemRandom
from time import process_time

from bot.model.orders import Order
from bot.workers.jobs import budget_of
from engine.deals import Deal
from engine.moves import Line
from engine.solver.winnable import fewest_plays, proven_deal, suits, with_par
from engine.variant import Variant

PICKY_SECONDS = 0.5
"""After so long, any proven deal is better than a longer wait for one in the order's band."""


def prove_deal(order: Order, seconds: float) -> Deal | None:
    """The seconds are CPU time, so that a busy machine searches as far as an idle one."""
    rules, random = order.rules, SystemRandom()
    budget, patience = (budget_of(each, process_time) for each in (seconds, PICKY_SECONDS))
    spare = None
    while deal := proven_deal(rules, random, patience if spare else budget):
        if suits(rules, deal, order.level, order.band):
            return deal
        spare = deal if order.is_picky else None
    return spare


def measure_deal(rules: Variant, deal: Deal, seconds: float) -> tuple[Deal, Line]:
    """Return the deal with a par if it had none, and the win that sets its par in plays."""
    budget = budget_of(seconds)
    deal = deal if deal.par else with_par(rules, deal, budget)
    return deal, fewest_plays(rules, deal, budget)
