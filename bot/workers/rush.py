"""Searches for a deal that a player is waiting for."""

from random import SystemRandom
from time import process_time

from bot.workers.jobs import budget_of
from engine.deals import Deal
from engine.solver.winnable import proven_deal
from engine.variant import Variant


def prove_deal(rules: Variant, seconds: float) -> Deal | None:
    """The deal has no par or grade, which would take many times longer than the proof.

    The seconds are CPU time, so that a busy machine searches as far as an idle one.
    """
    return proven_deal(rules, SystemRandom(), budget_of(seconds, process_time))
