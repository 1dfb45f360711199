"""Play seeded games, review each as the bot does, and print the reviews with their CPU times."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random
from time import process_time
from unittest.mock import patch

from bot.model.request import Request
from bot.services.lifecycle import fresh_game
from bot.services.review_of_loss import loss_report
from bot.services.review_of_win import win_report
from bot.services.review_reports import PastGame
from bot.services.reviews import REVIEW_SECONDS
from bot.workers import jobs
from engine.assists import ranked_moves
from engine.deals import Deal
from engine.families import advise, solver_for
from engine.forced import forced_line
from engine.games import VARIANTS
from engine.moves import Line, takes_back
from engine.play import apply_line
from engine.position import seen_by_player
from engine.search.stepwise import within
from engine.solver.winnable import winnable_deal
from engine.variant import Variant

MOST_PRESSES = 400


def play(rules: Variant, deal: Deal, random: Random, slips: float) -> Iterator[Line]:
    """Follow Hint with Autoplay on, but on a share of presses take any of the top three moves."""
    position = deal.start(rules)
    for _ in range(MOST_PRESSES):
        seen = seen_by_player(position)
        if not (line := rules.finishing_line(position)):
            if not (advice := advise(rules, seen)):
                return
            moves = [move for move, _ in ranked_moves(rules, seen) if not takes_back(move)][:3]
            line = (random.choice(moves),) if moves and random.random() < slips else advice.line
        line += forced_line(rules, apply_line(rules, position, line))
        position = apply_line(rules, position, line)
        yield line


def review(rules: Variant, deal: Deal, presses: list[Line]) -> str:
    played = sum(presses, ())
    game = replace(fresh_game(Request(0, 1, 1, 1, 0), rules, deal), moves=len(played))
    past = PastGame(game, deal, presses, list(accumulate(1 for _ in played)), False)
    if not past.position_after(len(played)).won:
        return loss_report(past, *jobs.review_lost_game(rules, deal, presses, REVIEW_SECONDS)).text
    found = jobs.review_won_game(solver_for(rules), deal, deal.par, played, REVIEW_SECONDS)
    return win_report(past, deal.par, found).text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(VARIANTS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--slips", type=float, nargs="+", default=[0, 0.1, 0.3])
    options = parser.parse_args()
    for rules in map(VARIANTS.__getitem__, options.games):
        random, worst = Random(options.seed), 0.0
        for slips in options.slips:
            deal = winnable_deal(rules, random, within(10**6))
            assert deal
            presses = list(play(rules, deal, random, slips))
            began = process_time()
            text = review(rules, deal, presses)
            worst = max(worst, seconds := process_time() - began)
            print(f"\n## {rules.key}, slips {slips}, {seconds:.2f} s\n{text}", flush=True)
        print(f"\nWorst for {rules.key}: {worst:.2f} s")


if __name__ == "__main__":
    # The budgets run on CPU time here, so that a busy machine cannot flatter the figures.
    with (
        patch.object(jobs, "monotonic", process_time),
        patch.object(jobs.budget_of, "__defaults__", (process_time,)),
    ):
        main()
