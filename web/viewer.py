"""One page's socket. Sending to it never waits, so a slow page can hold up nobody."""

import asyncio
from contextlib import suppress
from socket import SO_SNDBUF, SOL_SOCKET

from aiohttp import WSCloseCode, WSMsgType, web

from bot.language import language
from bot.model.passes import Pass
from web import frames

MAX_BACKLOG = 32
"""Frames. A page that falls further behind is dropped, and catches up by reconnecting."""
KERNEL_BUFFER = 32 * 1024
"""Bytes. Left alone, the kernel would hold megabytes for a page that reads nothing."""
MOVED = 4000
"""The close code that tells a page to reconnect at once."""


class Viewer:
    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, admitted: Pass
    ) -> None:
        self.admitted = admitted
        self.say = language(admitted.locale)
        self.is_leaving = False
        self._socket, self._transport = socket, transport
        self._backlog: asyncio.Queue[bytes | int] = asyncio.Queue(MAX_BACKLOG)
        transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, KERNEL_BUFFER)

    def send(self, frame: bytes) -> None:
        self._queue(frame)

    def dismiss(self, reason: str) -> None:
        """For good: the page shows the reason, and does not come back."""
        self._queue(frames.goodbye(self.say(reason)))
        self.close(WSCloseCode.POLICY_VIOLATION)

    def close(self, code: int) -> None:
        self._queue(code)
        self.is_leaving = True

    async def write(self) -> None:
        """Runs for as long as the socket is open."""
        with suppress(ConnectionError):
            while isinstance(item := await self._backlog.get(), bytes):
                await self._socket.send_frame(item, WSMsgType.TEXT)
            await self._socket.close(code=item)

    def _queue(self, item: bytes | int) -> None:
        if self.is_leaving:
            return
        if self._backlog.full():
            self.is_leaving = True
            self._transport.abort()
        else:
            self._backlog.put_nowait(item)
