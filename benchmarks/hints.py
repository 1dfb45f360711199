"""How often following Hint alone wins random deals, in how many presses, and how fast it answers.

A press plays one hint, with autoplay after it; or is Skip, or Finish for me.
"""

import argparse
from random import Random
from statistics import mean, median, quantiles
from time import process_time

from engine.advice import Why
from engine.assists import autoplay
from engine.building.assists import skip
from engine.deals import random_deal
from engine.families import advise
from engine.games import VARIANTS
from engine.play import apply_line
from engine.position import Position, seen_by_player
from engine.variant import Variant


def presses_to_win(rules: Variant, position: Position, times: list[float]) -> int | None:
    """None if the hints run out. Adds each hint's milliseconds to `times`."""
    visited = set()
    while not position.won:
        assert position not in visited, f"hints go in circles at {position}"
        visited.add(position)
        if rules.finishing_line(seen := seen_by_player(position)):
            break
        began = process_time()
        advice = advise(rules, seen)
        times.append((process_time() - began) * 1000)
        if advice is None:
            return None
        line = skip(rules, position) if advice.why is Why.SKIP else advice.line
        position = apply_line(rules, position, line)
        position = apply_line(rules, position, autoplay(rules, position))
    return len(visited)


def following(rules: Variant, seeds: range) -> str:
    times: list[float] = []
    starts = (rules.opening(random_deal(rules, Random(seed)).deck) for seed in seeds)
    wins = [presses for start in starts if (presses := presses_to_win(rules, start, times))]
    return (
        f"won {len(wins)} of {len(seeds)}, {len(wins) / len(seeds):.1%}, "
        f"in a median {median(wins) if wins else '-'} presses; ms a hint: mean {mean(times):.1f}, "
        f"p99 {quantiles(times, n=100)[-1]:.0f}, most {max(times):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike-3", "klondike-1", "freecell"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="Hint was tuned on 10,000 and up")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.deals)
    for key in options.variants:
        print(f"{key}: {following(VARIANTS[key], seeds)}", flush=True)


if __name__ == "__main__":
    main()
