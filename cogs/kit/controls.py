"""Buttons and menus that outlive the process: all that a click needs is in its `custom_id`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeAlias

from discord import ButtonStyle, SelectOption, ui

from bot.game import Game

Button: TypeAlias = ui.Button[Any]
Item: TypeAlias = ui.Item[Any]

BUTTONS_A_ROW = 4
"""Five fit Discord's limit, but not a phone."""
MAX_OPTIONS = 25


class Action(StrEnum):
    """Posted messages carry these values, so none may be changed or reused."""

    TAP = "tap"
    MOVE = "move"
    MENU = "menu"
    TAKE_SUGGESTION = "take"
    SKIP = "skip"
    UNDO = "undo"
    HINT = "hint"
    FINISH = "finish"
    NEW = "new"
    PANEL = "panel"
    RULES = "rules"
    TABLE_SETTINGS = "prefs"
    BRING_DOWN = "down"
    AGAIN = "again"
    GIVE_UP = "quit"
    SUGGESTIONS = "suggestions"
    INVITE = "invite"
    SEATS = "seats"
    COACH = "coach"
    REWIND = "rewind"
    REVIEW = "review"
    REPLAY = "replay"
    SUGGEST = "suggest"
    CHEER = "cheer"
    OWN_GAME = "own"
    SETTINGS = "settings"
    BOARD = "board"
    DAILY = "daily"
    DAILY_BOARD = "day"
    SHARE = "share"
    RACE_JOIN = "join"
    RACE_LEAVE = "leave"
    RACE_START = "start"
    RACE_TABLE = "seat"
    REMATCH = "rematch"
    EXPORT = "export"
    ERASE = "erase"
    SEASON = "season"


_CUSTOM_ID = re.compile(r"sol:([a-z]+):([0-9]{1,19}):([0-9]{1,9}):(.*)")


def parse_id(text: str) -> int:
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError("not an id")
    return number


class Control(NamedTuple):
    """A decoded `custom_id`. Nothing in it is trusted."""

    action: Action
    subject: int = 0
    """The id of a game or race, as the action says."""
    revision: int = 0
    argument: str = ""

    def __str__(self) -> str:
        return f"sol:{self.action}:{self.subject}:{self.revision}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None:
            raise ValueError("malformed custom_id")
        return cls(Action(match[1]), parse_id(match[2]), int(match[3]), match[4])


def button(
    label: str,
    control: Control,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    disabled: bool = False,
) -> Button:
    return ui.Button(label=label, custom_id=str(control), style=style, disabled=disabled)


def table_button(
    game: Game,
    label: str,
    action: Action,
    style: ButtonStyle = ButtonStyle.secondary,
    argument: str = "",
) -> Button:
    """A button that acts on a game as it now stands."""
    return button(label, Control(action, game.id, game.revision, argument), style)


def rows(buttons: Sequence[Button]) -> Iterator[Item]:
    for start in range(0, len(buttons), BUTTONS_A_ROW):
        yield ui.ActionRow(*buttons[start : start + BUTTONS_A_ROW])


def menu(
    placeholder: str, control: Control, options: Iterable[SelectOption], *, any_number: bool = False
) -> Item:
    listed = list(options)
    select: ui.Select[Any] = ui.Select(
        custom_id=str(control),
        placeholder=placeholder,
        options=listed or [SelectOption(label="None", value="none")],
        min_values=0 if any_number else 1,
        max_values=len(listed) if any_number else 1,
        disabled=not listed,
    )
    return ui.ActionRow(select)


def text(content: str) -> Item:
    return ui.TextDisplay(content)
