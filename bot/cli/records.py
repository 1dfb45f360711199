"""`replay` and `solve`: a file of records in, a line of JSON out for each."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

from tqdm import tqdm

from bot.errors import HostError
from bot.services.jobs import budget_of
from bot.services.limits import MAX_MOVES
from bot.textfile import read_lines
from engine.legal import legal_moves
from engine.moves import format_line
from engine.position import seen_by_player
from engine.progress import is_stuck
from engine.records import Record, parse_record
from engine.solver import solve as solver
from engine.solver.search import Verdict
from engine.words import counted
from render.table import Frame, made, table_png

MAX_RECORD_LENGTH = 20 * MAX_MOVES


def replay(file: Path, image: Path | None) -> int:
    drawn = 0

    def report(number: int, record: Record) -> dict[str, object]:
        nonlocal drawn
        rules, played = record.rules, record.replay()
        position = played.position
        result = "won" if position.won else "stuck" if is_stuck(rules, position) else "playing"
        if image:
            marks = made(rules, record.moves[played.played - 1]) if played.played else ()
            banner = ("Won!", counted(played.played, "move")) if position.won else None
            png = table_png(Frame(rules, seen_by_player(position), marks, banner))
            _write(image.with_stem(f"{image.stem}-{number}") if drawn else image, png)
            drawn += 1
        legal = [] if position.won else list(map(str, legal_moves(rules, position)))
        fields = {"result": result, "moves": played.played, "legal": legal}
        return fields | {"result": "illegal", "error": played.error} if played.error else fields

    return _each_record(file, report, {"result": "invalid", "moves": 0, "legal": []})


def solve(file: Path, seconds: float) -> int:
    def report(_: int, record: Record) -> dict[str, object]:
        played = record.replay()
        if played.error:
            raise ValueError(played.error)
        answer = solver.solve(record.rules, played.position, budget_of(seconds, process_time))
        return {"verdict": answer.verdict, "moves": format_line(answer.moves)}

    return _each_record(file, report, {"verdict": Verdict.UNKNOWN, "moves": ""})


def _each_record(
    file: Path, report: Callable[[int, Record], dict[str, object]], unreadable: dict[str, object]
) -> int:
    """Prints a report for each record, and returns 1 if any was bad."""
    lines = [(number, line) for number, line in enumerate(read_lines(file), 1) if line]
    if not lines:
        raise HostError(f"{file} holds no records. Each is one line of JSON.")
    status = 0
    for number, line in tqdm(lines, unit="game", disable=None, leave=False):
        try:
            if len(line) > MAX_RECORD_LENGTH:
                raise ValueError(f"a record can be {MAX_RECORD_LENGTH:,} characters at most")
            fields = report(number, parse_record(line))
        except ValueError as error:
            fields = unreadable | {"error": error}
        if "error" in fields:
            fields["error"] = f"line {number}: {fields['error']}"
            status = 1
        tqdm.write(json.dumps(fields))
        sys.stdout.flush()
    return status


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise HostError(f"Can't write {path}: {error.strerror}.") from None
