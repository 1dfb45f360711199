"""`replay` and `solve` read a file of records, and print a line of JSON for each."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr
from pathlib import Path
from time import process_time

from tqdm import tqdm

from bot.cli.record_file import MAX_RECORD_LENGTH, split_records
from bot.errors import HostError
from bot.workers.jobs import budget_of
from engine.board_text import BadLine
from engine.legal import legal_moves
from engine.moves import format_line
from engine.records import Record, Replay, parse_record
from engine.search.stepwise import Verdict
from engine.solver import solve as solver
from engine.words import counted

tqdm.monitor_interval = 0  # Under a memory cap, its thread aborts the process on the way out.


def replay(file: Path, image: Path | None) -> int:
    drawn: Counter[int] = Counter()  # An array's records may share a line.

    def report(number: int, record: Record) -> dict[str, object]:
        rules, played = record.rules, record.replay()
        position = played.position
        result = "won" if position.won else "stuck" if rules.is_stuck(position) else "playing"
        if image:
            drawn[number] += 1
            suffix = f"-{number}-{drawn[number]}" if drawn[number] > 1 else f"-{number}"
            path = image.with_stem(image.stem + suffix) if drawn.total() > 1 else image
            _draw(path, record, played)
        legal = [] if position.won else list(map(str, legal_moves(rules, position)))
        fields = {"result": result, "moves": played.played, "legal": legal}
        return fields | {"result": "illegal", "error": played.error} if played.error else fields

    return _each_record(file, report, {"result": "invalid", "moves": 0, "legal": []})


def solve(file: Path, seconds: float, short: bool = False) -> int:
    def report(_: int, record: Record) -> dict[str, object]:
        played = record.replay()
        if played.error:
            raise ValueError(played.error)
        budget = budget_of(seconds, process_time)
        with redirect_stderr(None):  # Out of memory, Python grumbles as it closes each generator.
            answer = solver.solve(record.rules, played.position, budget, short=short)
        return {"verdict": answer.verdict, "moves": format_line(answer.moves)}

    return _each_record(file, report, {"verdict": Verdict.UNKNOWN, "moves": ""})


def _each_record(
    file: Path, report: Callable[[int, Record], dict[str, object]], unreadable: dict[str, object]
) -> int:
    """Print a report for each record, and return 1 if any was bad."""
    status, number = 0, 0
    for number, text in tqdm(split_records(file), unit=" games", disable=None, leave=False):
        try:
            if len(text) > MAX_RECORD_LENGTH:
                raise ValueError(f"a record can be {MAX_RECORD_LENGTH:,} characters at most")
            record = parse_record(text)
            fields = {"game": record.rules.game} | report(number, record)
        except ValueError as error:
            number = error.line if isinstance(error, BadLine) else number
            fields = unreadable | {"error": error}
        if "error" in fields:
            fields["error"] = f"line {number}: {fields['error']}"
            status = 1
        tqdm.write(json.dumps(fields))
        sys.stdout.flush()
    if not number:
        raise HostError(f"{file} holds no records. It takes JSON objects, or one board.")
    return status


def _draw(path: Path, record: Record, played: Replay) -> None:
    from render.replay import frame_after  # Only --image needs Pillow's memory.
    from render.table import table_png

    line, count = record.moves[: played.played], counted(played.played, "move")
    try:
        path.write_bytes(table_png(frame_after(record.rules, played.position, line, count)))
    except OSError as error:
        raise HostError(f"Can't write {path}: {error.strerror}.") from None
