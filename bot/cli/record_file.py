"""Splits a file into its records: one to a line, indented, or in a JSON array."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.errors import HostError
from bot.textfile import read_blocks

MAX_RECORD_LENGTH = 100_000

_BLANK = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,")
_OPEN_ARRAY = re.compile(r"\[(?=\s*[{\]])")
_CLOSE_ARRAY = re.compile(r"\]")
_OPEN_INDENTED = re.compile(r'\{[ \t]*\n\s*"')
_AFTER_RECORD = re.compile(r"[ \t]*,?\s*?(\n|\{|\Z)")
# Where reading picks up again after a record that is not JSON.
_NEXT_LINE = re.compile(r"\n")
_NEXT_INDENTED = re.compile(r"\n(?=[ \t]*\{)")
_NEXT_IN_ARRAY = re.compile(r",(?=\s*\{)|\n(?=[ \t]*\{)|\]\s*\Z")


class _Window:
    """Enough of a file's unread text to hold any one record."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.text, self.line = "", 1
        self._blocks = blocks
        self.take(0)

    def take(self, length: int) -> str:
        taken, self.text = self.text[:length], self.text[length:]
        self.line += taken.count("\n")
        while len(self.text) <= 2 * MAX_RECORD_LENGTH:
            if (block := next(self._blocks, None)) is None:
                break
            self.text += block
        return taken

    def skip(self, pattern: re.Pattern[str]) -> bool:
        found = pattern.match(self.text)
        return bool(found and self.take(found.end()))

    def take_until(self, pattern: re.Pattern[str]) -> str:
        """Of a stretch that is longer than the window, only the start is returned."""
        first = ""
        while not (found := pattern.search(self.text, 0 if first else 1)):
            if len(self.text) <= 2 * MAX_RECORD_LENGTH:
                break
            taken = self.take(MAX_RECORD_LENGTH + 1)
            first = first or taken
        last = self.take(found.start() if found else len(self.text))
        return first or last.rstrip()


def split_records(path: Path) -> Iterator[tuple[int, str]]:
    """Each record's first line number and its text. A broken one spoils none of the others."""
    window, in_array = _Window(read_blocks(path)), False
    while window.text:
        if window.skip(_BLANK):
            continue
        if window.skip(_CLOSE_ARRAY if in_array else _OPEN_ARRAY):
            in_array = not in_array
            continue
        yield window.line, _take_record(window, in_array)
        window.skip(_COMMA)
    if in_array:
        raise HostError(f"{path} ends before its array's closing ]. It may have been cut short.")


def _take_record(window: _Window, in_array: bool) -> str:
    with suppress(ValueError, RecursionError):
        _, end = json.JSONDecoder().raw_decode(window.text)
        if in_array or _AFTER_RECORD.match(window.text, end):
            return window.take(end)
    if in_array:
        return window.take_until(_NEXT_IN_ARRAY)
    return window.take_until(_NEXT_INDENTED if _OPEN_INDENTED.match(window.text) else _NEXT_LINE)
