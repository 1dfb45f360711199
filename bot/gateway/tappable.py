"""A command that a message names in backticks is sent as a mention, which a member can tap."""

import re
from collections.abc import Iterable
from typing import Any

_NAMED = re.compile(r"`/([a-z-]+ [a-z]+)`")
"""A command that is written with options stays as code, since a mention cannot carry them."""
_ids: dict[str, str] = {}


def learn_ids(commands: Iterable[Any]) -> None:
    """Note the ids that Discord has given the commands, which their subcommands share."""
    _ids.clear()
    for command in commands:
        for subcommand in command.get("options") or ():
            _ids[f"{command['name']} {subcommand['name']}"] = command["id"]


def tappable(text: str) -> str:
    return _NAMED.sub(_mention, text)


def _mention(named: re.Match[str]) -> str:
    return f"</{named[1]}:{_ids[named[1]]}>" if named[1] in _ids else named[0]
