"""This module reads `.env` as people type it, and works out why it gave no token."""

import logging
import os
import re
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import HostError
from bot.textfile import read_text

DOTENV = Path(".env")
_BACKSLASH = "\ud800"
"""No decoded text can hold this stand-in."""
_STATEMENT = re.compile(r"""^[^#\s]([^=\n]*= *("[^"]*"|'[^']*'))?.*""", re.MULTILINE)
"""This matches a line that is no comment, with the further lines of a quoted value."""
_MISNAMED = (".env.txt", "env", "env.txt", ".env.env")
_LIKE_THE_TOKEN = re.compile(r"(DISCORD)?[_-]?(BOT)?[_-]?TOKEN", re.IGNORECASE)

logging.getLogger("dotenv").setLevel(logging.ERROR)  # It only warns of a line that we refuse.


def read_dotenv() -> dict[str, str]:
    """Return the file's values by their names in lower case, or nothing if there is no file."""
    text = read_text(DOTENV) if DOTENV.is_file() else ""
    # Backslashes are hidden from the parser, so that a Windows path's \t or \n is not an escape.
    text = "\n".join(map(str.strip, text.split("\n"))).replace("\\", _BACKSLASH)
    values = {}
    for statement in _STATEMENT.finditer(text):
        parsed = dotenv_values(stream=StringIO(statement[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None:
            line = text.count("\n", 0, statement.start()) + 1
            raise HostError(f"Line {line} of {DOTENV} can't be read. Write it as NAME=value.")
        values[name.lower()] = value.replace(_BACKSLASH, "\\")
    return values


def why_no_token() -> str:
    path, values = DOTENV.resolve(), read_dotenv()
    names = {name.upper() for name in (*values, *os.environ)} - {"DISCORD_TOKEN"}
    if wrong_names := sorted(filter(_LIKE_THE_TOKEN.fullmatch, names)):
        return f"There is a {wrong_names[0]}, though. Rename it to DISCORD_TOKEN."
    if "discord_token" in values:
        return f"Its line in {path} is empty. Paste your bot's token after the = sign."
    if path.is_file():
        return f"{path} has no line for it. Add DISCORD_TOKEN= and your bot's token, with no #."
    if misnamed := [name for name in _MISNAMED if Path(name).is_file()]:
        return f"There is no {path}, but there is a {misnamed[0]}. Rename it to .env."
    if (in_checkout := Path(__file__).resolve().parents[1] / DOTENV).is_file():
        return f"There is no {path}. To use {in_checkout}, start the bot from that folder."
    return f"There is no {path}. Put your bot's token in that file or the environment."
