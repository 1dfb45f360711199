"""This counts the deals that the solver decides, in CPU time, beside pyksolve and fc-solve."""

import argparse
import json
import resource
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

from pyksolve.solver import Solitaire, SolveResult

from benchmarks.hints import following
from engine.building.solver.freecell import FreeCell
from engine.cards import format_cards, rank_of, suit_of
from engine.deals import deal_from_code, microsoft_deck
from engine.games import FREECELL, KLONDIKE, VARIANTS
from engine.position import Position
from engine.records import Record, parse_record
from engine.search.stepwise import Verdict, run
from engine.solver.grading import ease
from engine.solver.solve import solve
from engine.solver.winnable import proven_deal
from engine.variant import Variant

HARD_FREECELL = (
    *(169, 178, 194, 258, 454, 617, 718, 1689, 1941, 2021, 2350, 2577, 2607, 2670, 6182),
    *(10692, 11982, 14212, 21278, 29596, 31465),
)
"""These deals have a name for being hard, and 11982 cannot be won."""


class Result(NamedTuple):
    verdict: Verdict
    seconds: float
    moves: int = 0


def ours(rules: Variant, position: Position, seconds: float, *, short: bool = False) -> Result:
    """An answer that comes late, with its line cleared of detours, is no answer."""
    began = process_time()
    # Shortening would use all the time there is, so it stops early enough to simplify.
    deadline = began + seconds * (0.9 if short else 1)
    answer = solve(rules, position, lambda: process_time() < deadline, short=short)
    spent = process_time() - began
    if spent > seconds:
        return Result(Verdict.UNKNOWN, spent)
    return Result(answer.verdict, spent, len(answer.moves))


def pyksolve(record: Record, seconds: float) -> Result:
    """It takes a cap on states, not time, so it gets the better of two runs."""
    position = record.rules.opening(record.deck)
    digits = "".join(f"{rank_of(card) + 1:02}{4 - suit_of(card)}" for card in record.deck)
    lines = [f"Talon: {format_cards(position.stock)}"]
    for column in position.columns:
        *hidden, top = format_cards(column).split()
        lines.append(" ".join([*(f"<{card}>" for card in hidden), top]))
    for states in (20_000, 100_000):
        game = Solitaire()
        game.load_solitaire(digits)
        game.reset_game(record.rules.draw)
        assert game.get_pysol() == "\n".join(lines), "pyksolve was given another deal"
        began = process_time()
        result = game.solve_fast(max_closed_count=states)
        if (spent := process_time() - began) > seconds:
            break
        if game.foundation_count == 52:
            return Result(Verdict.WINNABLE, spent, moves_of(game))
        if result == SolveResult.Impossible:
            return Result(Verdict.UNWINNABLE, spent)
    return Result(Verdict.UNKNOWN, spent)


def moves_of(game: Solitaire) -> int:
    """Count as we do: each draw and each turn of the waste, but no flip of a card."""
    words = game.moves_made().split()
    return sum(int(w[2:]) if w.startswith("DR") else not w.startswith("F") for w in words)


def fc_solve(position: Position, seconds: float) -> Result:
    """Run Debian's freecell-solver at its defaults, with the start of its process counted."""
    board = "".join(f"{format_cards(column)}\n" for column in position.columns)
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    # It has no limit on time, and takes a gigabyte in ten seconds.
    command = ["fc-solve", "-m", "--max-iters", str(int(seconds * 300_000))]
    output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began
    won = "This game is solveable" in output and spent <= seconds
    return Result(Verdict.WINNABLE if won else Verdict.UNKNOWN, spent, output.count("Move "))


def summary(results: list[Result]) -> str:
    wins = [result for result in results if result.verdict is Verdict.WINNABLE]
    lost = sum(result.verdict is Verdict.UNWINNABLE for result in results)
    words = f"{len(wins)} won and {lost} proven lost of {len(results)}"
    if not wins:
        return words
    ms, moves = median(w.seconds for w in wins) * 1000, median(w.moves for w in wins)
    return f"{words}; a win takes a median {ms:.0f} ms and {moves:.0f} moves"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def shuffles(rules: Variant, deals: int) -> list[Record]:
    """No weight was tuned on deals with these codes."""
    return [Record(rules, deal_from_code(rules, f"measure-{n}").deck) for n in range(deals)]


def shuffled(key: str, deals: int, seconds: float, target: str) -> None:
    rules = VARIANTS[key]
    results = [ours(rules, rules.opening(r.deck), seconds) for r in shuffles(rules, deals)]
    row(f"{rules.title}, {seconds:g} s", target, summary(results), "")


def freecell(deals: int, seconds: float, target: str) -> None:
    starts = [FREECELL.opening(microsoft_deck(number)) for number in range(1, deals + 1)]
    results = [ours(FREECELL, start, seconds) for start in starts]
    slowest = f", and at most {max(result.seconds for result in results):.1f} s"
    theirs = summary([fc_solve(start, seconds) for start in starts])
    row(
        f"FreeCell 1 to {deals}, {seconds:g} s",
        target,
        summary(results) + slowest,
        f"fc-solve: {theirs}",
    )


def hard_freecell(deals: int, seconds: float, target: str) -> None:
    starts = [FREECELL.opening(microsoft_deck(number)) for number in HARD_FREECELL[:deals]]
    results = [ours(FREECELL, start, seconds) for start in starts]
    slowest = f", and at most {max(result.seconds for result in results):.1f} s"
    row(f"FreeCell, hard deals, {seconds:g} s", target, summary(results) + slowest, "")


def klondike(draw: int, deals: int, seconds: float, target: str) -> None:
    """A deal is disputed if one solver wins it and the other calls it lost."""
    records = shuffles(rules := KLONDIKE[draw], deals)
    results = [ours(rules, rules.opening(r.deck), seconds) for r in records]
    theirs = [pyksolve(record, seconds) for record in records]
    disputed = sum(
        {one.verdict, other.verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        for one, other in zip(results, theirs, strict=True)
    )
    beside = f"pyksolve: {summary(theirs)}; {disputed} disputed"
    row(f"{rules.title}, {seconds:g} s", target, summary(results), beside)


def short_lines(deals: int, seconds: float, target: str) -> None:
    records = shuffles(rules := KLONDIKE[3], deals)
    results = [ours(rules, rules.opening(r.deck), seconds, short=True) for r in records]
    theirs = summary([pyksolve(record, seconds) for record in records])
    row(f"{rules.title}, short, {seconds:g} s", target, summary(results), f"pyksolve: {theirs}")


def against(path: Path, seconds: float) -> None:
    """Compare with records that carry another solver's `verdict` and a win's `shortest` length."""
    lines = path.read_text().splitlines()
    theirs, starts = list(map(json.loads, lines)), list(map(parse_record, lines))
    results = [ours(r.rules, r.replay().position, seconds) for r in starts]
    wrong = sum(
        result.verdict not in (Verdict.UNKNOWN, other["verdict"])
        for result, other in zip(results, theirs, strict=True)
    )
    print(f"{summary(results)}; {wrong} verdicts differ")
    extra = [
        ours(r.rules, r.replay().position, seconds, short=True).moves - other["shortest"]
        for r, result, other in zip(starts, results, theirs, strict=True)
        if result.moves and other.get("shortest")
    ]
    print("Short lines, by moves over theirs:", dict(sorted(Counter(extra).items())))


def hints(key: str, deals: int, _seconds: float, target: str) -> None:
    rules = VARIANTS[key]
    row(f"Following Hint, {rules.title}", target, following(rules, range(deals)), "")


ROWS = {
    "klondike-3": (partial(klondike, 3), 100, 1, "90% decided"),
    "klondike-1": (partial(klondike, 1), 100, 1, "90% decided"),
    "spider-2": (partial(shuffled, "spider-2"), 40, 3, "85% won"),
    "spider-4": (partial(shuffled, "spider-4"), 40, 3, "50% won"),
    "busy-aces": (partial(shuffled, "busy-aces"), 40, 3, "80% decided"),
    "deuces": (partial(shuffled, "deuces"), 40, 3, "80% decided"),
    "tripeaks": (partial(shuffled, "tripeaks"), 200, 3, "95% decided"),
    "pyramid": (partial(shuffled, "pyramid"), 200, 3, "85% decided"),
    "cast-out-nines": (partial(shuffled, "cast-out-nines"), 300, 10, "2% won"),
    "freecell": (freecell, 1000, 3, "all won"),
    "freecell-hard": (hard_freecell, len(HARD_FREECELL), 3, "all decided"),
    "short": (short_lines, 20, 3, "115 moves"),
    "hint-klondike": (partial(hints, "klondike-3"), 200, 0, "40% won, in a mean 100 ms"),
    "hint-freecell": (partial(hints, "freecell"), 50, 0, "98% won"),
}

QUICK_ROWS = [name for name in ROWS if name != "cast-out-nines"]


class Endless(FreeCell):
    def is_won(self, state: object) -> bool:
        return False


def peak_memory(key: str) -> int:
    """Search with no time limit until a table is full, and return the peak in MB, on Linux."""
    rules = VARIANTS[key]
    if rules is FREECELL:  # No known deal fills its table, so let no state count as won.
        run(Endless(FREECELL, rules.opening(microsoft_deck(1))).by_room(), lambda: True)
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    has_beam = rules.game != "klondike"  # Shortening a line runs the widest beam.
    for number in range(200):
        start = rules.opening(deal_from_code(rules, f"memory-{number}").deck)
        if solve(rules, start, lambda: True, short=has_beam).verdict is Verdict.UNKNOWN or has_beam:
            break
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def cuts(deals: int) -> None:
    """Print the entries of `engine.solver.grading.CUTS`."""
    for key, rules in VARIANTS.items():
        random = Random(f"cuts-{key}")
        proven = (proven_deal(rules, random, lambda: True) for _ in range(deals))
        low, high = quantiles([ease(rules, deal.start(rules)) for deal in proven], n=3)
        print(f'    "{key}": ({low:.3f}, {high:.3f}),', flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=QUICK_ROWS)
    parser.add_argument("--deals", type=int, help="for each row, in place of its own number")
    parser.add_argument("--seconds", type=float, help="for each deal, in place of the row's own")
    parser.add_argument("--memory", action="store_true", help="measure the fullest searches")
    parser.add_argument("--cuts", action="store_true", help="calibrate the grades")
    parser.add_argument("against", nargs="?", type=Path, help="a file of another solver's verdicts")
    options = parser.parse_args()
    if options.against:
        against(options.against, options.seconds or 3)
    elif options.cuts:
        cuts(options.deals or 24)
    elif options.memory:
        for key in ("klondike-3", "freecell", "spider-4", "cast-out-nines", "tripeaks", "pyramid"):
            with ProcessPoolExecutor(1) as fresh:
                print(f"Fullest search, {key}: {fresh.submit(peak_memory, key).result()} MB")
    else:
        row("Measure", "Target", "Ours", "Beside it")
        row(*["---"] * 4)
        for measure, deals, seconds, target in map(ROWS.get, options.rows):
            measure(options.deals or deals, options.seconds or seconds, target)


if __name__ == "__main__":
    main()
