"""Reads text files however an editor saved them."""

from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path

from bot.errors import HostError

MAX_FILE_MB = 64
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\ufeff": "", "\u200b": "", "\x1a": ""}
)


def read_text(path: Path) -> str:
    """With plain quotes, spaces and line endings."""
    import chardet  # It takes 35 MB, which the bot's own process is spared.

    data = _read_bytes(path).removesuffix(b"\x1a")  # DOS's end-of-file mark is not text.
    found = chardet.detect(data, max_bytes=MAX_FILE_MB * 2**20, include_encodings=_ENCODINGS)
    return TextIOWrapper(BytesIO(data), found["encoding"], "replace").read().translate(_PLAIN)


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
