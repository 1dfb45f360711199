"""A message is made of parts, which keep their words untranslated until its language is known."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.gateway.tappable import tappable
from bot.model.request import GameRef
from cogs.common.controls import Action, Control
from engine.message import Say, _
from engine.variant import Variant

Item: TypeAlias = ui.Item[Any]

PLAIN, BLUE = ButtonStyle.secondary, ButtonStyle.primary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger
BUTTONS_A_ROW = 4
"""Five fit Discord's limit, but not a phone."""
MAX_OPTIONS = 25
_LABEL_LIMIT, _OPTION_LIMIT = 80, 100


class Widget(Protocol):
    def item(self, say: Say) -> Item: ...


Part: TypeAlias = Widget | str | None
"""A string is a block of text. An empty part is left out, as it is from `lines`."""


@dataclass
class Divider:
    def item(self, say: Say) -> Item:
        return ui.Separator()


class Button(NamedTuple):
    label: str
    control: Control
    style: ButtonStyle = PLAIN
    disabled: bool = False

    def item(self, say: Say) -> Item:
        return ui.Button(
            label=say(self.label)[:_LABEL_LIMIT],
            custom_id=str(self.control),
            style=self.style,
            disabled=self.disabled,
        )


class Link(NamedTuple):
    label: str
    url: str

    def item(self, say: Say) -> Item:
        return ui.Button(label=say(self.label), url=self.url)


class Row(NamedTuple):
    parts: Sequence[Widget]

    def item(self, say: Say) -> Item:
        return ui.ActionRow(*(part.item(say) for part in self.parts))


class Section(NamedTuple):
    content: str
    button: Button | Link

    def item(self, say: Say) -> Item:
        return ui.Section(tappable(say(self.content)), accessory=self.button.item(say))


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    default: bool = False

    def translated(self, say: Say) -> discord.SelectOption:
        return discord.SelectOption(
            label=say(self.label)[:_OPTION_LIMIT],
            value=self.value,
            description=self.description and say(self.description)[:_OPTION_LIMIT],
            default=self.default,
        )


class Menu(NamedTuple):
    placeholder: str
    control: Control
    options: Sequence[Option]
    any_number: bool = False

    def item(self, say: Say) -> Item:
        options = self.options[:MAX_OPTIONS] or [Option("–", "none")]  # Discord demands one.
        select: Item = ui.Select(
            custom_id=str(self.control),
            placeholder=say(self.placeholder),
            options=[option.translated(say) for option in options],
            min_values=0 if self.any_number else 1,
            max_values=len(options) if self.any_number else 1,
            disabled=not self.options,
            required=False,  # Discord has refused a menu that is required and may be left empty.
        )
        return ui.ActionRow(select)


class Picker(NamedTuple):
    """Discord fills this menu with the server's members, roles or channels."""

    select: type[ui.UserSelect[Any] | ui.RoleSelect[Any] | ui.ChannelSelect[Any]]
    placeholder: str
    control: Control
    chosen: Sequence[int] = ()
    most: int = 1
    channel_types: Sequence[ChannelType] = ()

    def item(self, say: Say) -> Item:
        select = self.select(
            custom_id=str(self.control),
            placeholder=say(self.placeholder),
            min_values=0,
            required=False,
            max_values=self.most,
            default_values=[discord.Object(each) for each in self.chosen],
        )
        if isinstance(select, ui.ChannelSelect):
            select.channel_types = list(self.channel_types)
        return ui.ActionRow(select)


def button(
    label: str, action: Action, subject: int = 0, style: ButtonStyle = PLAIN, argument: str = ""
) -> Button:
    return Button(label, Control(action, subject, argument=argument), style)


def table_button(
    game: GameRef, label: str, action: Action, style: ButtonStyle = PLAIN, argument: str = ""
) -> Button:
    return Button(label, Control(action, game.id, game.revision, argument), style)


def play_button(rules: Variant, *, leads: bool = False) -> Button:
    return button(_("Play {game}", game=rules.title), Action.DEAL, 0, blue_if(leads), rules.key)


def learn_button(rules: Variant, *, leads: bool = False) -> Button:
    return button(_("Learn in two minutes"), Action.LEARN, 0, blue_if(leads), rules.key)


def blue_if(leads: bool) -> ButtonStyle:
    return BLUE if leads else PLAIN


def row(*buttons: Widget | None) -> Row | None:
    return Row(present) if (present := list(filter(None, buttons))) else None


def rewired(parts: Iterable[Part], change: Callable[[Control], Control | None]) -> Iterator[Part]:
    """Change what each control does. One that is changed to None is left out."""

    def rewire(part: Widget) -> Widget | None:
        if isinstance(part, Row):
            return row(*map(rewire, part.parts))
        if isinstance(part, Button | Menu | Picker):
            return part._replace(control=control) if (control := change(part.control)) else None
        return part

    return (part if part is None or isinstance(part, str) else rewire(part) for part in parts)
