"""Reads text files however an editor saved them."""

from collections.abc import Iterator
from functools import partial
from io import SEEK_END, BytesIO, TextIOWrapper
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO

from bot.errors import HostError

MAX_FILE_MB = 64
_BLOCK = 2**16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\ufeff": "", "\u200b": "", "\x1a": ""}
)


def read_lines(path: Path) -> list[str]:
    return [line.strip() for line in "".join(read_blocks(path)).split("\n")]


def read_blocks(path: Path) -> Iterator[str]:
    """The text a little at a time, with plain quotes, spaces and line endings."""
    import chardet  # Its models are large, and a bot with no .env never needs them.

    limit = MAX_FILE_MB * 2**20
    try:
        with path.open("rb") as opened:
            # A pipe has no size and can't be read twice.
            file = opened if path.is_file() else BytesIO(opened.read(limit + 1))
            if file.seek(0, SEEK_END) > limit:
                raise HostError(
                    f"{path} is over the limit of {MAX_FILE_MB} MB. Split it into smaller files."
                )
            found = chardet.detect(
                _sample(file), include_encodings=_ENCODINGS, no_match_encoding="cp1252"
            )
            with TextIOWrapper(file, found["encoding"] or "utf-8", "replace") as text:
                while block := text.read(_BLOCK):
                    yield block.translate(_PLAIN)
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}.") from None


def _sample(file: BinaryIO) -> bytes:
    """The file's opening, and its first block that is more than ASCII, wherever that is."""
    file.seek(0)
    opening = file.read(_BLOCK)
    rest = iter(partial(file.read, _BLOCK), b"")
    telling = next(filterfalse(bytes.isascii, rest), b"") if opening.isascii() else b""
    file.seek(0)
    return (opening + telling).removesuffix(b"\x1a")  # DOS's end-of-file mark passes for binary.
