"""How often following Hint alone wins random deals, and how long a hint takes."""

import argparse
from random import Random
from statistics import mean, quantiles
from time import process_time

from engine.deals import opening, random_deal
from engine.games import VARIANTS
from engine.hint import hint
from engine.play import apply
from engine.position import seen_by_player
from engine.rules import Rules


def measure(rules: Rules, deals: int) -> str:
    wins, times = 0, []
    for seed in range(deals):
        position, visited = opening(rules, random_deal(rules, Random(seed)).deck), set()
        while True:
            assert position not in visited, f"hints go in circles on deal {seed}"
            visited.add(position)
            began = process_time()
            move = hint(rules, seen_by_player(position))
            times.append((process_time() - began) * 1000)
            if move is None:
                break
            position = apply(rules, position, move)
        wins += position.won
    p99, slow = quantiles(times, n=100)[-1], mean(time > 20 for time in times)
    return (
        f"{rules.key}: won {wins / deals:.1%} of {deals}; ms a hint: mean {mean(times):.1f}, "
        f"p99 {p99:.1f}, most {max(times):.0f}; {slow:.2%} over 20"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike-3", "klondike-1"])
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()
    for key in options.variants:
        print(measure(VARIANTS[key], options.deals), flush=True)


if __name__ == "__main__":
    main()
