"""Every command and click comes in here, to a `Feature`, so that each gets an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

from discord.ext import commands

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.gateway.routine import Routine
from bot.model.posts import Change
from bot.services.failures import explain_failure
from cogs.common.controls import Action
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply, Undelivered
from engine.message import words_of

P = ParamSpec("P")
T = TypeVar("T")
CogT = TypeVar("CogT")
Handler: TypeAlias = Callable[[CogT, Press], Awaitable[T]]
DEFER_AFTER_SECONDS = 1.8
"""Discord allows three seconds, and the rest is for the way here and back."""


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

    def handlers(self) -> dict[Action, Callable[[Press], Awaitable[None]]]:
        methods = (each for each in vars(type(self)).values() if hasattr(each, "actions"))
        return {action: partial(method, self) for method in methods for action in method.actions}

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Repeat some work until the Cog unloads, even after a round that fails."""
        routine = self.bot.routines[work.__qualname__] = Routine(self.bot, seconds, work)
        self._on_unload.callback(routine.cancel)

    def follow(self, on_change: Callable[[Change], None]) -> None:
        self._on_unload.callback(self.bot.services.feed.subscribe(on_change))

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


def answers(
    command: Callable[Concatenate[CogT, Reply, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, Interaction, P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Reply` in place of its interaction."""

    @wraps(command)
    async def callback(
        cog: CogT, interaction: Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        reply = Reply(interaction)
        await answer(reply, partial(command, cog, reply, *args, **options))

    return callback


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
