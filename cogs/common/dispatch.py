"""Every command and click comes in here, so that each gets an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.errors import Refusal
from bot.services.failures import explain_failure
from cogs.common.controls import Control
from cogs.common.reply import Interaction, Reply, Undelivered
from engine.message import _, words_of

P = ParamSpec("P")
T = TypeVar("T")
CogT = TypeVar("CogT")

DEFER_AFTER_SECONDS = 1.8
"""Discord allows three seconds, and the rest is for the way here and back."""


def answers(
    command: Callable[Concatenate[CogT, Reply, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, Interaction, P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Reply` in place of its interaction."""

    @wraps(command)
    async def callback(
        cog: CogT, interaction: Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        await answer(interaction, lambda reply: command(cog, reply, *args, **options))

    return callback


async def answer(interaction: Interaction, work: Callable[[Reply], Awaitable[None]]) -> None:
    reply = Reply(interaction)
    with suppress(Undelivered):
        try:
            with reply.bot.traffic.admit():
                if complaint := await _attempt(reply, work):
                    await reply.tell(complaint)
                else:
                    reply.bot.dispatch("answered", reply)  # For a Cog's `on_answered` listener.
        except Refusal as turned_away:
            await reply.tell(words_of(turned_away))


async def _attempt(reply: Reply, work: Callable[[Reply], Awaitable[None]]) -> str | None:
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
        await work(reply)
    except Undelivered:
        pass
    except Exception as error:
        return explain_failure(error, has_saved=reply.has_saved)
    finally:
        timer.cancel()
        if deferrals:
            await deferrals[0]
    return None


def parsed(parse: Callable[[str], T], text: str) -> T:
    """Read part of a click, which anyone could have forged."""
    try:
        return parse(text)
    except (ValueError, LookupError):
        unknown = _("I don't know that control. `/solitaire resume` posts your game afresh.")
        raise Refusal(unknown) from None


async def is_repeat(reply: Reply, control: Control) -> bool:
    """Say whether this is the second half of a double click, and if so answer it with nothing."""
    request = reply.request
    if repeat := reply.services.limits.repeats.wait((request.user_id, control), request.at):
        await reply.defer()
    return bool(repeat)
