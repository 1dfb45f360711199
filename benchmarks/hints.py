"""This measures how often following Hint wins, in how many presses, and how fast it answers.

A press plays one hint, Skip or Finish for me, and then the steps that are forced.
"""

import argparse
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median, quantiles
from time import process_time

from engine.advice import Why
from engine.deals import random_deal
from engine.families import advise
from engine.forced import forced_line
from engine.games import VARIANTS
from engine.moves import takes_back
from engine.piles import worthwhile_moves
from engine.play import apply_line
from engine.position import Position, Seen, seen_by_player
from engine.solver.grading import GAMES, ease
from engine.solver.winnable import proven_deal
from engine.stock import knows_stock
from engine.variant import Variant


@dataclass
class Tally:
    games: int = 0
    presses_to_win: list[int] = field(default_factory=list)
    hint_ms: list[float] = field(default_factory=list)
    choices: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        wins, times = self.presses_to_win, self.hint_ms
        return (
            f"won {len(wins)} of {self.games}, {len(wins) / self.games:.1%}, "
            f"in a median {median(wins) if wins else '-'} presses; "
            f"{self.choices.count(1) / len(self.choices):.1%} of tables offer one choice; "
            f"ms a hint: mean {mean(times):.1f}, p99 {quantiles(times, n=100)[-1]:.0f}, "
            f"most {max(times):.0f}"
        )


def choices_at(rules: Variant, seen: Seen) -> int:
    """Count the cards that have a button, and Draw unless the seen stock's cards stand for it."""
    moves = (move for move in worthwhile_moves(rules, seen) if not takes_back(move))
    cards = {(rules.lifts(move), move.size) for move in moves}
    if rules.redeals and knows_stock(seen):
        return len(cards) + len({play.card for play in rules.stock_plays(seen)})
    return len(cards) + rules.can_draw(seen)


def follow(rules: Variant, position: Position, tally: Tally) -> None:
    tally.games += 1
    visited = set()
    while not position.won:
        assert position not in visited, f"hints go in circles at {position}"
        visited.add(position)
        if rules.finishing_line(seen := seen_by_player(position)):
            break
        began = process_time()
        advice = advise(rules, seen)
        tally.hint_ms.append((process_time() - began) * 1000)
        if advice is None:
            return
        tally.choices.append(choices_at(rules, seen))
        line = rules.skip(position) if advice.why is Why.SKIP else advice.line
        position = apply_line(rules, position, line)
        position = apply_line(rules, position, forced_line(rules, position))
    tally.presses_to_win.append(len(visited))


def following(rules: Variant, seeds: range) -> str:
    tally = Tally()
    for seed in seeds:
        follow(rules, random_deal(rules, Random(seed)).start(rules), tally)
    return str(tally)


def beside_the_careless(rules: Variant, seeds: range) -> str:
    """Play the deals that a ranked game gets, which are built in Cast Out Nines."""
    tally, careless_wins = Tally(), 0
    for seed in seeds:
        start = proven_deal(rules, Random(seed), lambda: True).start(rules)
        careless_wins += min(GAMES, int(ease(rules, start)))
        follow(rules, start, tally)
    return f"{tally}; the careless player won {careless_wins / GAMES / len(seeds):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike-3", "klondike-1", "freecell"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="Hint was tuned on 10,000 and up")
    parser.add_argument(
        "--winnable", action="store_true", help="play winnable deals, beside the careless player"
    )
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.deals)
    measure = beside_the_careless if options.winnable else following
    for key in options.variants:
        print(f"{key}: {measure(VARIANTS[key], seeds)}", flush=True)


if __name__ == "__main__":
    main()
