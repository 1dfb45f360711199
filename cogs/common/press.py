"""A press is an interaction with a control, any part of which could have been forged."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.model.game import Game
from bot.model.request import Ref
from bot.model.view import TableView
from cogs.common.controls import Control, parse_id
from cogs.common.reply import Reply
from cogs.common.screen import Screen
from engine.message import _

T = TypeVar("T")


class Press(Reply):
    @cached_property
    def control(self) -> Control:
        return parsed(Control.parse, self._data["custom_id"])

    @property
    def subject(self) -> int:
        return self.control.subject

    @property
    def argument(self) -> str:
        return self.control.argument

    @property
    def game(self) -> Ref:
        return Ref(self.subject, self.control.revision)

    @property
    def values(self) -> list[str]:
        typed = (label["component"]["value"] for label in self._data.get("components", ()))
        return [*map(str, self._data.get("values", ())), *typed]

    @property
    def ids(self) -> list[int]:
        """These members, roles or channels were picked."""
        return [parsed(parse_id, value) for value in self.values]

    @property
    def _data(self) -> Any:
        return self.interaction.data

    def picked(self, parse: Callable[[str], T]) -> T:
        return parsed(parse, "".join(self.values))

    def read(self, parse: Callable[[str], T]) -> T:
        """Read a button's argument or, from a menu that stands for such buttons, the pick."""
        return parsed(parse, self.argument) if self.argument else self.picked(parse)

    async def watch(self) -> Game:
        return await self.services.spectators.watch(self.game, self.request)

    async def own_game(self) -> Game:
        return await self.services.players.own_game(self.game, self.request)

    async def table(self, game: Game) -> TableView:
        return await self.services.tables.view(game, self.request.at)

    async def show_privately(self, screen: Screen) -> None:
        await (self.update(screen) if self.on_private_message else self.send(screen, private=True))

    async def is_repeat(self) -> bool:
        """Say whether this is the second half of a double click, and if so answer with nothing."""
        same = self.request.user_id, self.control, *self.values
        if repeat := self.services.limits.repeats.wait(same, self.request.at):
            await self.defer()
        return bool(repeat)


def parsed(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except (ValueError, LookupError):
        unknown = _("I don't know that control. `/solitaire resume` posts your game afresh.")
        raise Refusal(unknown) from None
