"""Deals that are proven winnable: found by search where that works, constructed where not."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import correlation

from engine.cards import SUIT_SIZE, Cards, suit_of
from engine.deals import Deal, opening, random_deal
from engine.grade import Grade
from engine.play import IllegalMove, apply_line
from engine.rules import Rules
from engine.solver.games import spider
from engine.solver.grading import GAMES, ease, grade
from engine.solver.par import par_line
from engine.solver.reverse_deal import build_row_deal, build_waste_deal
from engine.solver.search import Budget, within
from engine.solver.simplify_line import simplify
from engine.solver.solve import shorten, solve

STEPS_A_DEAL = 4000
"""How long to search one deal before another is the better bet."""
STEPS_FOR_PAR = 1500


def winnable_deal(
    rules: Rules, random: Random, budget: Budget, level: Grade | None = None
) -> Deal | None:
    """A deal with its winning line, par and grade, or None if the budget ran out first.

    With a `level`, only a deal of that grade will do, which takes about three times as long.
    """
    while deal := proven_deal(rules, random, budget):
        start = deal.start(rules)
        if level in (found := grade(rules, start), None):
            line = shorten(rules, start, deal.solution, within(STEPS_FOR_PAR, budget))
            line = par_line(rules, start, line, budget)
            return replace(deal, solution=line, par=len(line), grade=found)
    return None


def proven_deal(rules: Rules, random: Random, budget: Budget) -> Deal | None:
    """A deal with any winning line, and no par or grade yet."""
    build = _deal_builder(rules)
    while budget():
        if build is None:
            deal = _search(rules, random_deal(rules, random), budget)
        else:
            deal = _if_playable(rules, build(rules, random))
        if deal:
            return deal
    return None


def _deal_builder(rules: Rules) -> Callable[[Rules, Random], Deal | None] | None:
    """The way to build deals for a game whose random ones are seldom solved."""
    if rules.foundations.whole_runs and rules.suits > 1 and not spider.handles(rules):
        return build_row_deal
    one_pass = rules.draw == 1 and not rules.redeals
    if one_pass and set(rules.tableau.deal) == {1} and len(rules.tableau.deal) < 10:
        return build_waste_deal
    return None


def _search(rules: Rules, deal: Deal, budget: Budget) -> Deal | None:
    answer = solve(rules, deal.start(rules), within(STEPS_A_DEAL, budget))
    return replace(deal, solution=answer.moves) if answer.moves else None


def _if_playable(rules: Rules, deal: Deal | None) -> Deal | None:
    if deal is None or not looks_shuffled(rules, deal.deck):
        return None
    start = deal.start(rules)
    try:
        wins = apply_line(rules, start, deal.solution).won
    except IllegalMove:
        return None
    if not wins or ease(rules, start) > GAMES / 2:  # A deal that plays itself takes no thought.
        return None
    return replace(deal, solution=simplify(rules, start, deal.solution))


def looks_shuffled(rules: Rules, deck: Cards) -> bool:
    """Whether a deck passes three tests that about four in five true shuffles pass."""
    start = opening(rules, deck)
    piles = (*start.columns, start.stock)
    in_sequence = sum(
        suit_of(one) == suit_of(two) and abs(rules.level(one) - rules.level(two)) == 1
        for pile in piles
        for one, two in pairwise(pile)
    )
    levels = [rules.level(card) for card in b"".join(piles)]
    thirds = Counter(
        (3 * n // len(levels), 3 * level // SUIT_SIZE) for n, level in enumerate(levels)
    )
    bands = Counter(3 * level // SUIT_SIZE for level in levels)
    chi_squared = sum(
        (thirds[third, band] - total / 3) ** 2 / (total / 3)
        for band, total in bands.items()
        for third in range(3)
    )
    return (
        in_sequence <= 3 + 14 // rules.suits
        and abs(correlation(levels[:-1], levels[1:])) < 0.17
        and chi_squared < 9.5
    )
