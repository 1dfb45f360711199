"""A slash command that was typed or pasted whole is read as Discord's message box reads it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands


class BadCommand(ValueError):
    """The message says what is wrong."""


def parse_command(
    text: str, tree: app_commands.CommandTree[Any], known: Mapping[str, object]
) -> tuple[str, dict[str, object]]:
    """Return the command's name and options. `known` has the members and channels, by name."""
    words, *pairs = re.split(r"\s+([A-Za-z_]+):", text.strip().removeprefix("/"))
    name = " ".join(words.lower().split())
    commands = {
        each.qualified_name: each
        for each in tree.walk_commands()
        if isinstance(each, app_commands.Command)
    }
    if name not in commands:
        raise BadCommand(f"There is no command /{name}. Type / to see the list.")
    options = {}
    for option, typed in zip(pairs[::2], pairs[1::2], strict=True):
        if (parameter := commands[name].get_parameter(option.lower())) is None:
            offered = _listed(each.name for each in commands[name].parameters)
            raise BadCommand(f"/{name} has no option {option}. It has: {offered}.")
        options[parameter.name] = _value_of(parameter, typed.strip(), known)
    return name, options


def _value_of(parameter: app_commands.Parameter, typed: str, known: Mapping[str, object]) -> object:
    values: Mapping[str, object]
    if parameter.choices:
        values = {str(each.name): each.value for each in parameter.choices}
        if found := [each.value for each in parameter.choices if str(each.value) == typed.lower()]:
            return found[0]
    elif parameter.type is AppCommandOptionType.string:
        return typed
    elif parameter.type is AppCommandOptionType.integer:
        if not typed.isdecimal():
            raise BadCommand(f"{parameter.name} must be a whole number.")
        return int(typed)
    elif parameter.type is AppCommandOptionType.boolean:
        values = {"True": True, "False": False}
    else:
        values, typed = known, typed.lstrip("@#")
    for name, value in values.items():
        if name.casefold() == typed.casefold():
            return value
    raise BadCommand(f"{parameter.name} must be one of: {_listed(values)}.")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
