"""Remakes the starter puzzles, and measures how quickly a player's move in one is judged."""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from engine.deals import Grade, random_deal
from engine.games import KLONDIKE
from engine.play import apply_line
from engine.solver.mining import PUZZLE_GAMES, puzzles_in
from engine.solver.puzzles import (
    JUDGE_STEPS,
    Outcome,
    choices,
    format_puzzle,
    judge,
    parse_puzzle,
    settle,
)

STARTERS = Path(__file__).parents[1] / "bot" / "starter_puzzles.jsonl"
EACH_LEVEL = 20


def remake() -> None:
    """One puzzle to a deal, of the level that is scarcest so far. The games take turns."""
    random, found, began = Random("starters"), {level: [] for level in Grade}, process_time()
    while wanted := [level for level in Grade if len(found[level]) < EACH_LEVEL]:
        # FreeCell's puzzles are mostly hard, so it stops once there are enough of those.
        for rules in PUZZLE_GAMES if Grade.HARD in wanted else [KLONDIKE[3]]:
            mined = puzzles_in(rules, random_deal(rules, random), random, lambda: True)
            if fitting := [p for p in mined if len(found[p.level]) < EACH_LEVEL]:
                puzzle = min(fitting, key=lambda puzzle: len(found[puzzle.level]))
                found[puzzle.level].append(puzzle)
                print(f"{process_time() - began:.0f} s: {rules.key}, {puzzle.level}", flush=True)
    STARTERS.write_text("".join(f"{format_puzzle(p)}\n" for level in Grade for p in found[level]))


def wander(moves: int) -> None:
    """Random play, with no autoplay and with take-backs, going back a move at each loss."""
    random, times, verdicts = Random(0), [], Counter()
    for puzzle in map(parse_puzzle, STARTERS.read_text().splitlines()):
        rules = puzzle.rules
        position = start = puzzle.deal.start(rules)
        for _ in range(moves):
            after = apply_line(rules, position, random.choice(choices(rules, position)))
            began = process_time()
            outcome = judge(rules, after).outcome
            times.append(process_time() - began)
            verdicts[str(settle(rules, after, JUDGE_STEPS))] += 1
            position = {Outcome.OPEN: after, Outcome.LOST: position, Outcome.SOLVED: start}[outcome]
    print(
        f"{dict(verdicts)}: median {median(times) * 1000:.1f} ms, most {max(times) * 1000:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remake", action="store_true", help=f"rewrite {STARTERS.name} first")
    if parser.parse_args().remake:
        remake()
    wander(40)


if __name__ == "__main__":
    main()
