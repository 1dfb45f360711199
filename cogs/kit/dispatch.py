"""The one way in for commands and clicks, which sees that each gets an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from discord import app_commands

from bot.errors import CommitUncertain, Refusal, Stale, StorageUnavailable
from bot.monitoring.metrics import ERRORS
from cogs.kit.controls import Action, Control
from cogs.kit.reply import Interaction, Reply, Undelivered
from engine.games import UnknownVariant
from engine.message import _, words_of

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Handler: TypeAlias = Callable[[Reply, Control], Awaitable[None]]
Controls: TypeAlias = Mapping[Action, Handler]
Commands: TypeAlias = Sequence[app_commands.Command[Any, ..., None]]

DEFER_AFTER_SECONDS = 1.8
"""Of Discord's three, leaving time for the way here and back."""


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
        reply.services.limits.clicks.spend(reply.request.user_id, reply.request.at)
        await work(reply)
    except (Refusal, UnknownVariant) as refusal:
        return words_of(refusal)
    except Stale:
        return _("Something changed just then, so that did nothing. Try again.")
    except StorageUnavailable as error:
        ERRORS.labels("storage").inc()
        log.error("%s", error)
        if reply.has_saved or isinstance(error, CommitUncertain):
            return _(
                "I lost touch with the database. That may have been saved: press again to see."
            )
        return _("I couldn't save that just now. Your game is as it was: try again in a moment.")
    except Undelivered:
        pass
    except Exception:
        ERRORS.labels("bug").inc()
        log.exception("Failed to answer an interaction.")
        return _(
            "Something went wrong on my side. Your game is safe: try again, or `/solitaire resume`."
        )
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
    """Whether this is the second half of a double click, which is then answered with nothing."""
    request = reply.request
    if repeat := reply.services.limits.repeats.wait((request.user_id, control), request.at):
        await reply.defer()
    return bool(repeat)
