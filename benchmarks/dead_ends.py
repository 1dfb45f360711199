"""This counts the dead ends of Spider that are announced, against a search with no real limit."""

import argparse
from collections import Counter
from random import Random
from statistics import mean
from time import process_time

from engine.assists import ranked_moves
from engine.building.move_ranking import stock_is_undealable
from engine.building.progress import shortest_route
from engine.deals import random_deal
from engine.families import advise
from engine.games import VARIANTS
from engine.moves import DRAW
from engine.position import Position, seen_by_player
from engine.variant import Variant

PROOF_LIMIT = 60_000
IDLE_TAPS = 20
"""So many taps follow a dead end, to see whether the notice flickers."""
GAME_LIMIT = 600


def press(rules: Variant, position: Position, random: Random, care: float | None) -> Position:
    """Press a useful button with the chance `care`, and otherwise any. None follows Hint."""
    if care is None and (advice := advise(rules, seen_by_player(position))):
        return rules.advance(position, advice.line[0])
    ranked = ranked_moves(rules, seen_by_player(position))
    taps = list({move.source: (move, useful) for move, useful in reversed(ranked)}.values())
    if care and random.random() < care:
        taps = [tap for tap in taps if tap[1]] or [tap for tap in taps if tap[0] == DRAW] or taps
    return rules.advance(position, random.choice(taps)[0]) if taps else position


def is_dead(rules: Variant, position: Position) -> bool | None:
    """Return None if even the long search cannot tell."""
    if position.stock:
        return stock_is_undealable(rules, position)
    route = shortest_route(rules, position, PROOF_LIMIT)
    return route.exhausted or (None if route.moves is None else False)


def measure(rules: Variant, games: range) -> str:
    tally: Counter[str] = Counter()
    times = []
    for random in map(Random, games):
        position = rules.opening(random_deal(rules, random).deck)
        care, dead, notices = random.choice((0, 0.8, 1, None)), False, []
        for _ in range(GAME_LIMIT):
            if position.won or len(notices) == IDLE_TAPS or dead is None:
                break
            seen = seen_by_player(position)
            began = process_time()
            stuck = rules.is_stuck(seen)
            times.append((process_time() - began) * 1000)
            if dead := dead or is_dead(rules, seen):
                notices.append(stuck)
            tally["false"] += stuck and dead is False
            position = press(rules, position, random, care)
        tally["undecided"] += dead is None
        tally["dead"] += bool(notices)
        tally["announced"] += any(notices[:1])
        tally["flickered"] += notices != sorted(notices)
    counts = ", ".join(f"{count} {what}" for what, count in tally.items())
    return (
        f"{rules.key}, {len(games)} games: {counts}; "
        f"ms a click: mean {mean(times):.2f}, most {max(times):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["spider-1", "spider-2", "spider-4"])
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    for key in options.variants:
        print(measure(VARIANTS[key], range(options.games)), flush=True)


if __name__ == "__main__":
    main()
