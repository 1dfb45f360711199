"""A bare HTTP POST, for saying "busy" a thousand times a second.

Through aiohttp each costs the event loop a sixth of a real click, so a flood crowds those out.
This understands one reply, 204. After any other outcome, the caller sends the ordinary way.
"""

import asyncio
import ssl
from contextlib import suppress

from yarl import URL

IDLE_CONNECTIONS = 100
WAIT_SECONDS = 2


class Express:
    def __init__(self, base: URL, user_agent: str) -> None:
        self._base = base
        self._tls = ssl.create_default_context() if base.scheme == "https" else None
        self._prefix = base.raw_path.rstrip("/")
        self._headers = (
            f"Host: {base.host_port_subcomponent}\r\nUser-Agent: {user_agent}\r\n"
            "Content-Type: application/json\r\nContent-Length: "
        )
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def post(self, path: str, body: bytes) -> bool:
        """The path must be quoted already. False unless the reply was 204."""
        head = f"POST {self._prefix}{path} HTTP/1.1\r\n{self._headers}{len(body)}\r\n\r\n"
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            async with asyncio.timeout(WAIT_SECONDS):
                return await self._exchange(head.encode() + body)
        return False

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _exchange(self, request: bytes) -> bool:
        reader, writer = connection = await self._connection()
        done = False
        try:
            writer.write(request)
            done = (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 204")
        finally:
            if done and len(self._idle) < IDLE_CONNECTIONS:
                self._idle.append(connection)
            else:
                writer.close()
        return done

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection(self._base.raw_host, self._base.port, ssl=self._tls)
