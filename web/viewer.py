"""A viewer is one page's socket. Sending never waits, so a slow page can hold up nobody."""

import asyncio
from contextlib import suppress
from socket import SO_SNDBUF, SOL_SOCKET

from aiohttp import WSCloseCode, WSMsgType, web

from bot.model.request import Pass
from bot.text.language import Language
from web import server_messages

MAX_BACKLOG = 32
"""A page that falls more frames behind is dropped, and catches up by reconnecting."""
BUFFER_BYTES = 32 * 1024
"""Without this cap, the kernel and aiohttp would hold megabytes for pages that read nothing."""
MOVED = 4000
"""This close code tells a page to reconnect at once."""


class Viewer:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        admitted: Pass,
        say: Language,
    ) -> None:
        self.admitted, self.say = admitted, say
        self.socket, self._transport = socket, transport
        self._backlog: list[bytes] = []
        self._close_code: int | None = None
        self._due = asyncio.Event()
        transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, BUFFER_BYTES)

    @property
    def is_leaving(self) -> bool:
        return self._close_code is not None

    def send(self, frame: bytes) -> None:
        if self.is_leaving:
            return
        if len(self._backlog) < MAX_BACKLOG:
            self._backlog.append(frame)
            self._due.set()
        else:
            self.close(WSCloseCode.TRY_AGAIN_LATER)
            self._transport.abort()

    def dismiss(self, reason: str) -> None:
        """The page shows the reason, and does not come back."""
        self.send(server_messages.frame("goodbye", reason=self.say(reason)))
        self.close(WSCloseCode.POLICY_VIOLATION)

    def close(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._due.set()

    async def write(self) -> None:
        """Write until the socket closes. Frames that wait together go as one, a line each."""
        with suppress(ConnectionError):
            while self._backlog or self._close_code is None:
                await self._due.wait()
                if self._backlog:
                    waiting, self._backlog = self._backlog, []
                    await self.socket.send_frame(b"\n".join(waiting), WSMsgType.TEXT)
                elif self._close_code is None:
                    self._due.clear()
            await self.socket.close(code=self._close_code)
