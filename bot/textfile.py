"""Reads text files however an editor saved them."""

import codecs
from pathlib import Path

from bot.errors import HostError

MAX_FILE_MB = 64
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\ufeff": "", "\u200b": "", "\x1a": ""}
)


def read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MB * 2**20 + 1)
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}.") from None
    if len(data) > MAX_FILE_MB * 2**20:
        raise HostError(
            f"{path} is over the limit of {MAX_FILE_MB} MB. Split it into smaller files."
        )
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    return [line.strip() for line in text.translate(_PLAIN).split("\n")]


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:  # UTF-16 with no mark: every other byte of plain letters is zero.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
