"""Carries the feed between processes, by PostgreSQL's LISTEN and NOTIFY."""

import asyncio
import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import NoReturn, TypeAlias
from urllib.parse import quote, unquote

import asyncpg

from bot.model.changes import RESYNC, Change
from bot.storage.feed import Feed

log = logging.getLogger(__name__)
_Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

# A channel belongs to the whole database, in which each schema may be another bot's.
_CHANNEL = "SELECT 'solitaire_' || md5(coalesce(current_schema(), ''))"
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_TIMEOUT_SECONDS = 10
_PING_SECONDS = 20
RETRY_SECONDS = 1


class Relay:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._url = self._channel = ""
        self._origin = secrets.token_hex(8)
        self._keeper: asyncio.Task[NoReturn] | None = None

    async def start(self, url: str) -> None:
        self._url = url
        self._connection = await self._listen()
        self._keeper = asyncio.create_task(self._keep_listening())

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
            self._connection.terminate()

    def notifications(self, changes: Iterable[Change]) -> str:
        """SQL to go in front of a COMMIT. NOTIFY takes no parameters, so the topic is encoded."""
        return "".join(
            f"NOTIFY {self._channel}, '{self._origin} {quote(topic)} {subject:d}'; "
            for topic, subject, _ in changes
        )

    def _hear(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        origin, topic, subject = str(payload).split(" ")
        if origin != self._origin:
            self._feed.deliver([Change(unquote(topic), int(subject), local=False)])

    async def _listen(self) -> _Connection:
        connection = await asyncpg.connect(
            self._url, timeout=_TIMEOUT_SECONDS, command_timeout=_TIMEOUT_SECONDS
        )
        self._lost = lost = asyncio.Event()
        connection.add_termination_listener(lambda _: lost.set())
        try:
            self._channel = await connection.fetchval(_CHANNEL)
            await connection.add_listener(self._channel, self._hear)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _keep_listening(self) -> NoReturn:
        while True:
            await self._until_lost()
            self._connection.terminate()
            log.warning("Lost PostgreSQL's feed of changes. Reconnecting.")
            self._connection = await self._reconnect()
            self._feed.deliver([RESYNC])

    async def _until_lost(self) -> None:
        """A connection that only listens would never notice a network that went silent."""
        with suppress(*_FAILURES):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PING_SECONDS):
                        await self._lost.wait()
                        return
                await self._connection.execute("SELECT 1")

    async def _reconnect(self) -> _Connection:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(*_FAILURES):
                return await self._listen()
