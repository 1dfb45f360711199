"""How many deals the solver decides in a second of CPU, beside pyksolve."""

import argparse
import json
import resource
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from time import process_time

from bot.services.jobs import budget_of
from pyksolve.solver import Solitaire, SolveResult

from engine.cards import format_cards, rank_of, suit_of
from engine.deals import deal_from_code, microsoft_deck, opening
from engine.games import FREECELL, VARIANTS
from engine.position import Position
from engine.records import Record, parse_record
from engine.rules import Rules
from engine.solver.search import Verdict
from engine.solver.solve import solve


def ours(rules: Rules, position: Position, seconds: float) -> tuple[Verdict, float]:
    """An answer that comes late, with its line's polishing counted, is no answer."""
    began = process_time()
    verdict = solve(rules, position, budget_of(seconds, process_time)).verdict
    spent = process_time() - began
    return verdict if spent <= seconds else Verdict.UNKNOWN, spent


def pyksolve(record: Record, seconds: float) -> Verdict:
    """It takes a cap on states, not time, so it gets the better of two runs."""
    position = opening(record.rules, record.deck)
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
        if process_time() - began > seconds:
            break
        if game.foundation_count == 52:
            return Verdict.WINNABLE
        if result == SolveResult.Impossible:
            return Verdict.UNWINNABLE
    return Verdict.UNKNOWN


def klondike(file: Path) -> None:
    lines = file.read_text().splitlines()
    tally, times = Counter(), []
    for line in lines:
        record, truth = parse_record(line), json.loads(line)["verdict"]
        position = opening(record.rules, record.deck)
        verdict, spent = ours(record.rules, position, 1)
        times.append(spent)
        for name, said in (("ours", verdict), ("pyksolve", pyksolve(record, 1))):
            tally[
                name, "right" if said == truth else "open" if said is Verdict.UNKNOWN else "wrong"
            ] += 1
    for name in ("ours", "pyksolve"):
        print(
            f"Klondike, {name}: {tally[name, 'right'] / len(lines):.1%} decided, "
            f"{tally[name, 'wrong']} against the file"
        )
    print(f"Klondike, ours: median {median(times) * 1000:.0f} ms")


def peak_memory(key: str) -> int:
    """Of searches with no time limit, up to the first that fills its table. In MB, on Linux."""
    rules = VARIANTS[key]
    for number in range(200):
        start = opening(rules, deal_from_code(rules, f"memory-{number}").deck)
        if solve(rules, start, lambda: True).verdict is Verdict.UNKNOWN:
            break
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Klondike records, each with its true `verdict`")
    file = parser.parse_args().file
    for key in ("klondike-3", "spider-4", "cast-out-nines"):
        with ProcessPoolExecutor(1) as fresh:
            print(
                f"Fullest search, {key}: {fresh.submit(peak_memory, key).result()} MB", flush=True
            )
    verdicts = [ours(FREECELL, opening(FREECELL, microsoft_deck(n)), 2)[0] for n in range(1, 101)]
    print(f"FreeCell 1 to 100: {verdicts.count(Verdict.WINNABLE)} solved in 2 s", flush=True)
    klondike(file)


if __name__ == "__main__":
    main()
