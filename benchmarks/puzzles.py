"""This remakes the starter puzzles, and measures how quickly a player's move in one is judged."""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from engine.building.progress import choices
from engine.deals import random_deal
from engine.grade import Grade
from engine.play import apply_line
from engine.puzzles.generate import games_for, opens_with_take_back, puzzles_in
from engine.puzzles.judge import (
    JUDGE_STEPS,
    Outcome,
    Puzzle,
    format_puzzle,
    judge,
    parse_puzzle,
    settle,
)
from engine.puzzles.shortest import shortest

STARTERS = Path(__file__).parents[1] / "bot/contests/puzzle/starters.jsonl"
EACH_LEVEL = 20
EASY_TAKE_BACKS = 5


def remake() -> None:
    """Prove each starter's length again, and mine others to fill each level, one to a deal."""
    random, found = Random("starters"), {level: [] for level in Grade}

    def is_wanted(puzzle: Puzzle) -> bool:
        take_backs = sum(map(opens_with_take_back, [*found[Grade.EASY], puzzle]))
        is_varied = puzzle.level is not Grade.EASY or take_backs <= EASY_TAKE_BACKS
        return is_varied and len(found[puzzle.level]) < EACH_LEVEL

    for old in map(parse_puzzle, STARTERS.read_text().splitlines()):
        if is_wanted(puzzle := shortest(old, lambda: True)):
            found[puzzle.level].append(puzzle)
    while short := [level for level in Grade if len(found[level]) < EACH_LEVEL]:
        rules = random.choice(games_for(short[0]))
        mined = puzzles_in(rules, random_deal(rules, random), random, lambda: True)
        if puzzle := next(filter(is_wanted, mined), None):
            found[puzzle.level].append(puzzle)
            print(f"{process_time():.0f} s: {rules.key}, {puzzle.level}", flush=True)
    every = (puzzle for level in Grade for puzzle in found[level])
    STARTERS.write_text("".join(f"{format_puzzle(puzzle)}\n" for puzzle in every))


def wander(moves: int) -> None:
    """Play at random, with no autoplay and with take-backs, going back a move at each loss."""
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
            position = {Outcome.LOST: position, Outcome.SOLVED: start}.get(outcome, after)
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
