"""Remakes the starter puzzles, and measures how quickly a player's move in one is judged."""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from engine.deals import random_deal
from engine.grade import Grade
from engine.play import apply_line
from engine.solver.puzzles.generate import games_for, proven_again, puzzles_in
from engine.solver.puzzles.judge import (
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
    """Keep the starters that still pass, and mine the rest, one to a deal."""
    random, found, began = Random("starters"), {level: [] for level in Grade}, process_time()
    for old in map(parse_puzzle, STARTERS.read_text().splitlines()):
        if (kept := proven_again(old, random)) and len(found[kept.level]) < EACH_LEVEL:
            found[kept.level].append(kept)
    decks = {puzzle.deal.deck for level in Grade for puzzle in found[level]}
    while wanted := [level for level in Grade if len(found[level]) < EACH_LEVEL]:
        rules = random.choice(games_for(wanted[-1]))
        if (deal := random_deal(rules, random)).deck in decks:
            continue
        mined = puzzles_in(rules, deal, random, lambda: True)
        if fitting := [puzzle for puzzle in mined if puzzle.level in wanted]:
            puzzle = min(fitting, key=lambda puzzle: len(found[puzzle.level]))
            found[puzzle.level].append(puzzle)
            print(f"{process_time() - began:.0f} s: {rules.key}, {puzzle.level}", flush=True)
            every = (puzzle for level in Grade for puzzle in found[level])
            STARTERS.write_text("".join(f"{format_puzzle(puzzle)}\n" for puzzle in every))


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
