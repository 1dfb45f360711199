"""A command that a message names in backticks is sent as a mention, which a member can tap."""

import re
from collections.abc import Iterable
from typing import Any

_NAMED = re.compile(r"`/([a-z-]+ [a-z]+)`")
"""A command that is written with options stays as code, since a mention cannot carry them."""
_mentions: dict[str, str] = {}


def learn_ids(commands: Iterable[Any]) -> None:
    """Note the ids that Discord has given the commands, which their subcommands share."""
    _mentions.clear()
    for command in commands:
        for subcommand in command.get("options") or ():
            name = f"{command['name']} {subcommand['name']}"
            _mentions[name] = f"</{name}:{command['id']}>"


def tappable(text: str) -> str:
    return _NAMED.sub(lambda named: _mentions.get(named[1], named[0]), text)
