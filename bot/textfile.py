"""This module reads text files however an editor saved them."""

import re
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from bot.errors import HostError

MAX_FILE_MB = 64
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\ufeff": "", "\u200b": "", "\x1a": ""}
)


def read_text(path: Path) -> str:
    """Return the text with plain quotes, spaces and line endings."""
    data = _read_bytes(path).removesuffix(b"\x1a")  # DOS's end-of-file mark is not text.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best()
    if text is None:
        raise HostError(f"{path} is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", str(text)).translate(_PLAIN)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            megabytes = list(islice(iter(partial(file.read, 2**20), b""), MAX_FILE_MB + 1))
    except OSError as error:
        raise HostError(f"Can't read {path}: {error.strerror}.") from None
    if len(megabytes) > MAX_FILE_MB:
        raise HostError(
            f"{path} is over the limit of {MAX_FILE_MB} MB. Split it into smaller files."
        )
    return b"".join(megabytes)
