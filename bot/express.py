"""A lean HTTP client for the one request that every click makes: its first answer.

Through aiohttp, that request took a fifth of the event loop. This keeps connections open, sends
in one write, and has httptools parse the reply. Rate limits, retries and errors stay discord.py's.
"""

import asyncio
import ssl
from collections import deque
from http.client import responses
from time import monotonic

from httptools import HttpParserError, HttpResponseParser
from multidict import CIMultiDict
from yarl import URL

SILENT_SECONDS = 15
"""Then a connection is closed, answered or not. A router may forget one, and tell neither end."""


class Answer:
    """As much of aiohttp's response as discord.py reads."""

    def __init__(self) -> None:
        self.status = 0
        self.headers: CIMultiDict[str] = CIMultiDict()
        self.body = b""

    @property
    def reason(self) -> str:
        return responses.get(self.status, "")

    async def text(self, encoding: str) -> str:
        return self.body.decode(encoding, "replace")


class _Connection(asyncio.Protocol):
    """The `on_` methods are the parser's callbacks."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.used_at = 0.0
        self._parser = HttpResponseParser(self)
        self._answer = Answer()
        self._outcome: asyncio.Future[Answer] | None = None

    def exchange(self, request: bytes) -> asyncio.Future[Answer]:
        self._answer, self._outcome = Answer(), asyncio.get_running_loop().create_future()
        self.used_at = monotonic()
        self.transport.write(request)
        return self._outcome

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except HttpParserError:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._outcome and not self._outcome.done():
            self._outcome.set_exception(ConnectionError("The connection ended with no answer."))

    def on_header(self, name: bytes, value: bytes) -> None:
        self._answer.headers.add(name.decode("latin-1"), value.decode("latin-1"))

    def on_body(self, body: bytes) -> None:
        self._answer.body += body

    def on_message_complete(self) -> None:
        self._answer.status = self._parser.get_status_code()
        if not self._parser.should_keep_alive():
            self.transport.close()
        if self._outcome and not self._outcome.done():
            self._outcome.set_result(self._answer)


class Express:
    def __init__(self, base: URL, user_agent: str) -> None:
        self._base = base
        self._tls = ssl.create_default_context() if base.scheme == "https" else None
        self._prefix = base.raw_path.rstrip("/")
        self._headers = f"Host: {base.host_port_subcomponent}\r\nUser-Agent: {user_agent}\r\n"
        self._idle: deque[_Connection] = deque()
        self._unanswered: dict[_Connection, None] = {}

    async def post(self, path: str, content_type: str, body: bytes) -> Answer:
        """The path must be quoted already. Raises `OSError` if no answer comes."""
        head = (
            f"POST {self._prefix}{path} HTTP/1.1\r\n{self._headers}"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self._close_silent()
        connection = self._reusable() or await self._connect()
        self._unanswered[connection] = None
        try:
            answer = await connection.exchange(head.encode() + body)
        except BaseException:  # A late answer must not be taken for the next request's.
            connection.transport.abort()
            raise
        finally:
            del self._unanswered[connection]
        self._idle.append(connection)
        return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.abort()

    def _close_silent(self) -> None:
        """Each request does this for the others, which is cheaper than a timer for each."""
        long_ago = monotonic() - SILENT_SECONDS
        while self._idle and self._idle[0].used_at < long_ago:
            self._idle.popleft().transport.abort()
        for connection in self._unanswered:
            if connection.used_at >= long_ago:
                break
            connection.transport.abort()

    def _reusable(self) -> _Connection | None:
        """The last one used, so that those which a rush opened grow old and are closed."""
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        return None

    async def _connect(self) -> _Connection:
        host, port = self._base.raw_host or "", self._base.port or 0
        loop = asyncio.get_running_loop()
        transport, connection = await loop.create_connection(_Connection, host, port, ssl=self._tls)
        connection.transport = transport
        return connection
