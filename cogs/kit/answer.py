"""The one way in for commands and clicks, which sees that each gets an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.errors import Refusal, Stale, StorageUnavailable
from bot.metrics import ERRORS
from cogs.kit.controls import Action, Control
from cogs.kit.reply import Interaction, Reply, Undelivered
from engine.games import UnknownVariant

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Handler: TypeAlias = Callable[[Reply, Control], Awaitable[None]]

DEFER_AFTER_SECONDS = 1.8
"""Of Discord's three, leaving time for the way here and back."""
UNKNOWN_CONTROL = "I don't know that control. `/solitaire resume` posts your game afresh."
APOLOGY = "Something went wrong on my side. Your game is safe: try again, or `/solitaire resume`."

HANDLERS: dict[Action, Handler] = {}


def on(action: Action) -> Callable[[Handler], Handler]:
    """Declare the handler of a button or menu."""

    def register(handler: Handler) -> Handler:
        HANDLERS[action] = handler
        return handler

    return register


def answers(
    command: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Reply` in place of its interaction."""

    @wraps(command)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await answer(interaction, lambda reply: command(reply, *args, **options))

    return callback


async def answer(interaction: Interaction, work: Callable[[Reply], Awaitable[None]]) -> None:
    reply = Reply(interaction)
    with suppress(Undelivered):
        try:
            with reply.bot.traffic.admit(reply):
                if complaint := await _attempt(reply, work):
                    await reply.tell(complaint)
        except Refusal as turned_away:
            await reply.tell(str(turned_away))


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
        reply.services.limits.clicks.spend(reply.request.user_id, reply.request.at)
        await work(reply)
    except (Refusal, UnknownVariant) as refusal:
        return str(refusal)
    except Stale:
        return "Something changed just then, so that did nothing. Try again."
    except StorageUnavailable as error:
        ERRORS.labels("storage").inc()
        log.error("%s", error)
        return "I couldn't save that just now. Your game is as it was: try again in a moment."
    except Undelivered:
        pass
    except Exception:
        ERRORS.labels("bug").inc()
        log.exception("Failed to answer an interaction.")
        return APOLOGY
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
        raise Refusal(UNKNOWN_CONTROL) from None


async def is_repeat(reply: Reply, control: Control) -> bool:
    """Whether this is the second half of a double click, which is then answered with nothing."""
    request = reply.request
    if repeat := reply.services.limits.repeats.wait((request.user_id, control), request.at):
        await reply.defer()
    return bool(repeat)
