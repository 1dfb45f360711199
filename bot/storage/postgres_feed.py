"""PostgreSQL's LISTEN and NOTIFY carry the feed between processes.

Transactions that notify commit one at a time, so changes are sent after their commits, in batches.
A process can die in between. The others see its connection go, and then deliver `RESYNC`.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import NoReturn, TypeAlias

import asyncpg

from bot.model.posts import RESYNC, Change
from bot.storage.database import Feed

log = logging.getLogger(__name__)
_Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

# A channel belongs to the whole database, in which each schema may be another bot's.
_NAME_AFTER_CHANNEL = """
    SELECT set_config('application_name', name, false)
    FROM concat('solitaire_', md5(coalesce(current_schema(), ''))) AS name"""
_NOTIFY = "SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload"
_PEERS = """SELECT pid FROM pg_stat_activity
    WHERE application_name = $1 AND datname = current_database()"""
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_CONNECT_SECONDS = 10
SILENCE_SECONDS = 3
"""A server that takes this long over the relay's trivial queries has frozen, or is out of reach."""
PING_SECONDS = RETRY_SECONDS = 1


class Relay:
    def __init__(self, feed: Feed, url: str, on_silence: Callable[[], None]) -> None:
        self.hears_nothing = False
        """This is true while the server is silent, yet neither closes nor refuses connections."""
        self._feed, self._url, self._on_silence = feed, url, on_silence
        self._unsent: dict[Change, None] = {}
        self._has_work = asyncio.Event()
        self._peers: set[int] = set()

    async def start(self) -> None:
        await self._listen()
        self._keeper = asyncio.create_task(self._keep_relaying())

    async def close(self) -> None:
        self._keeper.cancel()
        await asyncio.wait([self._keeper])
        self._connection.terminate()

    def publish(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._unsent[change] = None
            self._has_work.set()

    def _hear(self, _connection: object, pid: int, _channel: str, payload: object) -> None:
        if pid != self._pid:
            self._peers.add(pid)
            subject, _, topic = str(payload).partition(" ")
            self._feed.deliver([Change(topic, int(subject), local=False)])

    async def _listen(self) -> None:
        self._connection: _Connection = await asyncpg.connect(
            self._url, timeout=_CONNECT_SECONDS, command_timeout=SILENCE_SECONDS
        )
        try:
            self._pid: int = await self._connection.fetchval("SELECT pg_backend_pid()")
            self._channel: str = await self._connection.fetchval(_NAME_AFTER_CHANNEL)
            await self._connection.add_listener(self._channel, self._hear)
            self._peers = await self._connected_peers()
        except BaseException:
            self._connection.terminate()
            raise
        self.hears_nothing = False

    async def _keep_relaying(self) -> NoReturn:
        while True:
            with self._noting_failure():
                await self._relay()
            log.warning("Lost PostgreSQL's feed of changes. Reconnecting.")
            while self._connection.is_closed():
                await asyncio.sleep(RETRY_SECONDS)
                with self._noting_failure():
                    await self._listen()
            self._feed.deliver([RESYNC])

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            self._connection.terminate()
            self.hears_nothing = isinstance(error, TimeoutError)
            if self.hears_nothing:
                self._on_silence()

    async def _relay(self) -> NoReturn:
        """Asking after the peers is also the ping that finds a server gone silent."""
        while True:
            due = monotonic() + PING_SECONDS
            while (left := due - monotonic()) > 0:
                await self._send()
                with suppress(TimeoutError):
                    async with asyncio.timeout(left):
                        await self._has_work.wait()
            known = set(self._peers)
            connected = await self._connected_peers()
            self._peers = self._peers - known | connected
            if known - connected:
                self._feed.deliver([RESYNC])

    async def _send(self) -> None:
        self._has_work.clear()
        batch, self._unsent = self._unsent, {}
        if not batch:
            return
        try:
            payloads = [f"{subject:d} {topic}" for topic, subject, _ in batch]
            await self._connection.execute(_NOTIFY, self._channel, payloads)
        except _FAILURES:
            self._unsent = batch | self._unsent
            raise

    async def _connected_peers(self) -> set[int]:
        return {pid for [pid] in await self._connection.fetch(_PEERS, self._channel)}
