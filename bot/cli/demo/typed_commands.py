"""A slash command that was typed or pasted whole is read as Discord's message box reads it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands
from discord.utils import get


class BadCommand(ValueError):
    """The message says what is wrong."""


def parse_command(
    text: str, tree: app_commands.CommandTree[Any], known: Mapping[str, object]
) -> tuple[str, dict[str, object]]:
    """Return the command's name and options. `known` has the members and channels, by name."""
    words, *pairs = re.split(r"\s+([A-Za-z_]+):", text.strip().removeprefix("/"))
    name = " ".join(words.lower().split())
    command = get(tree.walk_commands(), qualified_name=name)
    if not isinstance(command, app_commands.Command):
        raise BadCommand(f"There is no command /{name}. Type / to see the list.")
    options = {}
    for option, typed in zip(pairs[::2], pairs[1::2], strict=True):
        if (parameter := command.get_parameter(option.lower())) is None:
            offered = _listed(each.name for each in command.parameters)
            raise BadCommand(f"/{name} has no option {option}. It has: {offered}.")
        options[parameter.name] = _value_of(parameter, typed.strip(), known)
    return name, options


def _value_of(parameter: app_commands.Parameter, typed: str, known: Mapping[str, object]) -> object:
    if parameter.choices:
        known = {str(each.name): each.value for each in parameter.choices}
    elif parameter.type is AppCommandOptionType.string:
        return typed
    elif parameter.type is AppCommandOptionType.integer:
        if not typed.isdecimal():
            raise BadCommand(f"{parameter.name} must be a whole number.")
        return int(typed)
    elif parameter.type is AppCommandOptionType.boolean:
        known = {"True": True, "False": False}
    for name, value in known.items():
        if typed.lstrip("@#").casefold() in (name.casefold(), str(value)):
            return value
    raise BadCommand(f"{parameter.name} must be one of: {_listed(known)}.")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
