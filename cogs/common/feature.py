"""Every feature's Cog is a `Feature`."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

from discord.ext import commands

from bot.gateway.client import SolitaireBot
from bot.gateway.routine import Routine
from bot.model.posts import Change
from cogs.common.controls import Action, Control
from cogs.common.reply import Reply

Handler: TypeAlias = Callable[[Reply, Control], Awaitable[None]]
HandlerMethod = TypeVar("HandlerMethod", bound=Callable[[Any, Reply, Control], Awaitable[None]])


def handles(action: Action) -> Callable[[HandlerMethod], HandlerMethod]:
    """Marks a Cog's method as the one that answers presses on controls with this action."""

    def mark(method: HandlerMethod) -> HandlerMethod:
        vars(method)["action"] = action
        return method

    return mark


class Feature(commands.Cog):
    for_admins: ClassVar[bool] = False
    """Its commands go under `/solitaire-admin`, and not `/solitaire`."""

    def __init__(self, bot: SolitaireBot) -> None:
        self.bot = bot
        self._on_unload = ExitStack()

    @classmethod
    def of(cls, bot: SolitaireBot) -> Self:
        cog = bot.get_cog(cls.__name__)
        assert isinstance(cog, cls)
        return cog

    def handlers(self) -> dict[Action, Handler]:
        methods = (each for each in vars(type(self)).values() if hasattr(each, "action"))
        return {method.action: partial(method, self) for method in methods}

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Repeat some work until the Cog unloads, even after a round that fails."""
        routine = self.bot.routines[work.__qualname__] = Routine(self.bot, seconds, work)
        self._on_unload.callback(routine.cancel)

    def follow(self, on_change: Callable[[Change], None]) -> None:
        """Hear of every committed change until the Cog unloads."""
        self._on_unload.callback(self.bot.services.feed.subscribe(on_change))

    async def cog_unload(self) -> None:
        self._on_unload.close()
