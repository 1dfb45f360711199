"""Every command and click comes in here, to a `Feature`, so that each gets an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, NamedTuple, ParamSpec, Self, TypeAlias, TypeVar

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.gateway.routine import Routine
from bot.services.failures import explain_failure
from cogs.common.controls import Action
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply, Undelivered
from engine.message import words_of

P = ParamSpec("P")
T = TypeVar("T")
CogT = TypeVar("CogT")
Handler: TypeAlias = Callable[[CogT, Press], Awaitable[T]]
Method: TypeAlias = Callable[Concatenate[CogT, Reply, P], Awaitable[None]]
DEFER_AFTER_SECONDS = 1.8
"""Discord allows three seconds, and the rest is for the way here and back."""


class Feature(commands.Cog):
    for_admins: ClassVar[bool] = False
    """Its commands go under `/solitaire-admin`, and not `/solitaire`."""

    def __init__(self, bot: SolitaireBot) -> None:
        self.bot, self.services = bot, bot.services
        self._on_unload = ExitStack()

    @classmethod
    def of(cls, bot: SolitaireBot) -> Self:
        cog = bot.get_cog(cls.__name__)
        assert isinstance(cog, cls)
        return cog

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Repeat some work until the Cog unloads, even after a round that fails."""
        routine = self.bot.routines[work.__qualname__] = Routine(self.bot, seconds, work)
        self._on_unload.callback(routine.task.cancel)

    async def cog_unload(self) -> None:
        self._on_unload.close()


def handles(
    *actions: Action, once: bool = False
) -> Callable[[Handler[CogT, None]], Handler[CogT, None]]:
    """Mark the method that answers these actions. With `once`, a double click counts as one."""

    def mark(method: Handler[CogT, None]) -> Handler[CogT, None]:
        async def handle(cog: CogT, press: Press) -> None:
            if not (once and await press.is_repeat()):
                await method(cog, press)

        vars(handle)["actions"] = actions
        return handle

    return mark


class Pick(NamedTuple):
    """A command's option takes one of some values, each of which has a name."""

    description: str
    names: Mapping[Any, str]


def command(
    description: str, **options: str | Pick
) -> Callable[[Method[CogT, P]], app_commands.Command[Any, P, None]]:
    """Make a slash command of a method, which gets a `Reply` in place of its interaction."""

    def make(method: Method[CogT, P]) -> app_commands.Command[Any, P, None]:
        @wraps(method)
        async def run(cog: CogT, interaction: Interaction, /, *args: Any, **values: Any) -> None:
            reply = Reply(interaction)
            await answer(reply, partial(method, cog, reply, *args, **values))

        for name, option in options.items():
            if isinstance(option, Pick):
                choices = [Choice(name=label, value=value) for value, label in option.names.items()]
                app_commands.choices(**{name: choices})(run)
                option = option.description
            app_commands.describe(**{name: option})(run)
        return app_commands.command(description=description)(run)

    return make


async def answer(reply: Reply, work: Callable[[], Awaitable[None]]) -> None:
    with suppress(Undelivered):
        try:
            with reply.bot.traffic.admit():
                if complaint := await _attempt(reply, work):
                    await reply.tell(complaint)
                else:
                    reply.bot.dispatch("answered", reply)  # For a Cog's `on_answered` listener.
        except Refusal as turned_away:
            await reply.tell(words_of(turned_away))


async def _attempt(reply: Reply, work: Callable[[], Awaitable[None]]) -> str | None:
    """Do the work, deferring if it is slow. Returns what to tell the user if it fails."""
    deferrals: list[asyncio.Task[None]] = []

    async def defer() -> None:
        with suppress(Undelivered):
            await reply.defer()

    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER_SECONDS, lambda: deferrals.append(asyncio.create_task(defer()))
    )
    try:
        reply.services.limits.clicks.spend(reply.request)
        await work()
    except Undelivered:
        pass
    except Exception as error:
        return explain_failure(error, has_saved=reply.has_saved)
    finally:
        timer.cancel()
        if deferrals:
            await deferrals[0]
    return None
