"""A file holds its records one to a line, indented, or in a JSON array.

A file with no JSON in it may be one board.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.errors import HostError
from bot.textfile import read_text
from engine.board_text import looks_like_board

MAX_RECORD_LENGTH = 100_000

_NOT_BLANK = re.compile(r"\S")
_COMMA = re.compile(r"\s*,")
_OPEN_ARRAY = re.compile(r"\[(?=\s*[{\]])")
_CLOSE_ARRAY = re.compile(r"\]")
_OPEN_INDENTED = re.compile(r'\{[ \t]*\n\s*"')
_AFTER_RECORD = re.compile(r"[ \t]*,?\s*?(\n|\{|\Z)")
# Reading picks up again at one of these, after a record that is not JSON.
_NEXT_LINE = re.compile(r"\n")
_NEXT_INDENTED = re.compile(r"\n(?=[ \t]*\{)")
_NEXT_IN_ARRAY = re.compile(r",(?=\s*\{)|\n(?=[ \t]*\{)|\]\s*\Z")


def split_records(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each record's first line number and its text. A broken one spoils no other."""
    if looks_like_board(text := read_text(path)):
        yield 1, text
        return
    line, start, end, in_array = 1, 0, 0, False
    while found := _NOT_BLANK.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        if (_CLOSE_ARRAY if in_array else _OPEN_ARRAY).match(text, start):
            in_array, end = not in_array, start + 1
            continue
        end = _end_of_record(text, start, in_array)
        yield line, text[start:end].rstrip()
        if comma := _COMMA.match(text, end):
            end = comma.end()
    if in_array:
        raise HostError(f"{path} ends before its array's closing ]. It may have been cut short.")


def _end_of_record(text: str, start: int, in_array: bool) -> int:
    with suppress(ValueError, RecursionError):
        # It takes a slice, since each error counts the lines of all the text before it.
        end = start + json.JSONDecoder().raw_decode(text[start : start + 2 * MAX_RECORD_LENGTH])[1]
        if in_array or _AFTER_RECORD.match(text, end):
            return end
    next_alone = _NEXT_INDENTED if _OPEN_INDENTED.match(text, start) else _NEXT_LINE
    found = (_NEXT_IN_ARRAY if in_array else next_alone).search(text, start + 1)
    return found.start() if found else len(text)
