"""A click proves that a member can see a channel. A page outlives that, so Discord is asked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from cachetools import LRUCache

from bot.model.clock import MINUTE
from bot.model.request import Request

ASK_AFTER = 2 * MINUTE
TRUST_FOR = 4 * MINUTE
"""An answer stands for this long, while Discord gives no newer one."""


class Sight(Enum):
    SEES = auto()
    MUTED = auto()
    """They can see the channel, but may not use commands there, as in a timeout."""
    SHUT_OUT = auto()
    """They are in the server, but cannot see the channel."""
    LEFT = auto()
    UNKNOWABLE = auto()
    """The bot is not in that server, or cannot see the channel itself."""


class Unanswered(Exception):
    """Discord cannot be asked just now."""


Ask: TypeAlias = Callable[[Request], Awaitable[Sight]]


class _Answer(NamedTuple):
    sight: Sight
    at: int


async def _before_login(request: Request) -> Sight:
    raise Unanswered


class Access:
    def __init__(self) -> None:
        self.ask: Ask = _before_login
        """The chat front end puts its own here, since only it can ask Discord."""
        self._answers: LRUCache[tuple[int, int], _Answer] = LRUCache(5000)

    def note(self, request: Request, sight: Sight) -> None:
        self._answers[request.user_id, request.channel_id] = _Answer(sight, request.at)

    async def now(self, request: Request) -> Sight:
        """Ask afresh, since no earlier answer is good enough for posting."""
        return await self._asked(request) or Sight.UNKNOWABLE

    async def lately(self, request: Request, *, may_ask: bool = True) -> Sight:
        known = self._answers.get((request.user_id, request.channel_id))
        is_fresh = known and request.at < known.at + ASK_AFTER
        if may_ask and not is_fresh and (sight := await self._asked(request)):
            return sight
        if known and request.at < known.at + TRUST_FOR:
            return known.sight
        raise Unanswered

    async def _asked(self, request: Request) -> Sight | None:
        with suppress(Unanswered):
            self.note(request, sight := await self.ask(request))
            return sight
        return None
