"""What a message is made of. A part keeps its words as messages until its language is known."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from discord import ButtonStyle, ComponentType
from discord.utils import as_chunks

from bot.model.request import GameRef
from bot.wire import Json
from cogs.kit.controls import Action, Control
from engine.message import Say

BUTTONS_A_ROW = 4
"""Five fit Discord's limit, but not a phone."""
MAX_OPTIONS = 25
_LABEL_LIMIT, _OPTION_LIMIT = 80, 100


class Part(Protocol):
    def json(self, say: Say) -> Json: ...


class Text(NamedTuple):
    content: str

    def json(self, say: Say) -> Json:
        return {"type": ComponentType.text_display.value, "content": say(self.content)}


class Button(NamedTuple):
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def json(self, say: Say) -> Json:
        button = {
            "type": ComponentType.button.value,
            "style": self.style.value,
            "label": say(self.label)[:_LABEL_LIMIT],
            "custom_id": str(self.control),
        }
        return button | {"disabled": True} if self.disabled else button


class Link(NamedTuple):
    label: str
    url: str

    def json(self, say: Say) -> Json:
        kind, style = ComponentType.button.value, ButtonStyle.link.value
        return {"type": kind, "style": style, "label": say(self.label), "url": self.url}


class Row(NamedTuple):
    parts: Sequence[Part]

    def json(self, say: Say) -> Json:
        inner = [part.json(say) for part in self.parts]
        return {"type": ComponentType.action_row.value, "components": inner}


class Section(NamedTuple):
    """Text with a button beside it."""

    content: str
    button: Button

    def json(self, say: Say) -> Json:
        return {
            "type": ComponentType.section.value,
            "components": [Text(self.content).json(say)],
            "accessory": self.button.json(say),
        }


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    default: bool = False

    def json(self, say: Say) -> Json:
        option: Json = {"label": say(self.label)[:_OPTION_LIMIT], "value": self.value}
        if self.description:
            option["description"] = say(self.description)[:_OPTION_LIMIT]
        if self.default:
            option["default"] = True
        return option


class Menu(NamedTuple):
    placeholder: str
    control: Control
    options: Sequence[Option]
    any_number: bool = False

    def json(self, say: Say) -> Json:
        options = self.options or [Option("–", "none")]
        select = {
            "type": ComponentType.string_select.value,
            "custom_id": str(self.control),
            "placeholder": say(self.placeholder),
            "options": [option.json(say) for option in options],
            "min_values": 0 if self.any_number else 1,
            "max_values": len(options) if self.any_number else 1,
            "disabled": not self.options,
        }
        return {"type": ComponentType.action_row.value, "components": [select]}


class Picker(NamedTuple):
    """A menu that Discord fills with the server's members, roles or channels."""

    kind: str
    """`user`, `role` or `channel`."""
    placeholder: str
    control: Control
    chosen: Sequence[int] = ()
    most: int = 1
    channel_types: Sequence[int] = ()

    def json(self, say: Say) -> Json:
        select: Json = {
            "type": ComponentType[f"{self.kind}_select"].value,
            "custom_id": str(self.control),
            "placeholder": say(self.placeholder),
            "min_values": 0,
            "max_values": self.most,
            "default_values": [{"id": str(each), "type": self.kind} for each in self.chosen],
        }
        if self.channel_types:
            select["channel_types"] = list(self.channel_types)
        return {"type": ComponentType.action_row.value, "components": [select]}


def table_button(
    game: GameRef,
    label: str,
    action: Action,
    style: ButtonStyle = ButtonStyle.secondary,
    argument: str = "",
) -> Button:
    """A button that acts on a game as it now stands."""
    return Button(label, Control(action, game.id, game.revision, argument), style)


def rows(buttons: Iterable[Part]) -> Iterator[Part]:
    return map(Row, as_chunks(iter(buttons), BUTTONS_A_ROW))
