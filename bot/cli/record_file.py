"""Splits a file into its records: one to a line, indented, or in a JSON array.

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

_BLANK = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,")
_OPEN_ARRAY = re.compile(r"\[(?=\s*[{\]])")
_CLOSE_ARRAY = re.compile(r"\]")
_OPEN_INDENTED = re.compile(r'\{[ \t]*\n\s*"')
_AFTER_RECORD = re.compile(r"[ \t]*,?\s*?(\n|\{|\Z)")
# Reading picks up again at one of these, after a record that is not JSON.
_NEXT_LINE = re.compile(r"\n")
_NEXT_INDENTED = re.compile(r"\n(?=[ \t]*\{)")
_NEXT_IN_ARRAY = re.compile(r",(?=\s*\{)|\n(?=[ \t]*\{)|\]\s*\Z")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.line = text, 0, 1

    def take_to(self, end: int) -> str:
        taken, self.at = self.text[self.at : end], end
        self.line += taken.count("\n")
        return taken

    def skip(self, pattern: re.Pattern[str]) -> bool:
        found = pattern.match(self.text, self.at)
        return bool(found and self.take_to(found.end()))

    def take_until(self, pattern: re.Pattern[str]) -> str:
        found = pattern.search(self.text, self.at + 1)
        return self.take_to(found.start() if found else len(self.text)).rstrip()


def split_records(path: Path) -> Iterator[tuple[int, str]]:
    """Yields each record's first line number and its text. A broken one spoils no other."""
    scanner, in_array = _Scanner(read_text(path)), False
    if looks_like_board(scanner.text):
        yield 1, scanner.text
        return
    while scanner.at < len(scanner.text):
        if scanner.skip(_BLANK):
            continue
        if scanner.skip(_CLOSE_ARRAY if in_array else _OPEN_ARRAY):
            in_array = not in_array
            continue
        yield scanner.line, _take_record(scanner, in_array)
        scanner.skip(_COMMA)
    if in_array:
        raise HostError(f"{path} ends before its array's closing ]. It may have been cut short.")


def _take_record(scanner: _Scanner, in_array: bool) -> str:
    with suppress(ValueError, RecursionError):
        # It takes a slice, since each error counts the lines of all the text before it.
        ahead = scanner.text[scanner.at : scanner.at + 2 * MAX_RECORD_LENGTH]
        end = scanner.at + json.JSONDecoder().raw_decode(ahead)[1]
        if in_array or _AFTER_RECORD.match(scanner.text, end):
            return scanner.take_to(end)
    if in_array:
        return scanner.take_until(_NEXT_IN_ARRAY)
    is_indented = _OPEN_INDENTED.match(scanner.text, scanner.at)
    return scanner.take_until(_NEXT_INDENTED if is_indented else _NEXT_LINE)
