"""This closes connections that ask for nothing, which aiohttp would keep for an hour or more."""

import asyncio
from time import monotonic
from typing import NoReturn

from aiohttp import web
from aiohttp.typedefs import Handler

PATIENCE_SECONDS = 5.0
"""A visitor has this long to send a request, its body, or a socket's greeting."""
_SWEEPS_WITHIN_PATIENCE = 10


class IdleConnections:
    def __init__(self) -> None:
        self._busy: set[web.RequestHandler] = set()
        self._idle_since: dict[web.RequestHandler, float] = {}

    @web.middleware
    async def note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.can_read_body:
            await request.read()  # Until all of it has come, the connection counts as idle.
        self._busy.add(request.protocol)
        self._idle_since.pop(request.protocol, None)
        try:
            return await handler(request)
        finally:
            self._busy.discard(request.protocol)

    async def sweep(self, server: web.Server) -> NoReturn:
        pause = PATIENCE_SECONDS / _SWEEPS_WITHIN_PATIENCE
        while True:
            await asyncio.sleep(pause)
            now, idle = monotonic(), set(server.connections) - self._busy
            self._idle_since = {each: self._idle_since.get(each, now - pause) for each in idle}
            for connection, since in self._idle_since.items():
                if now - since >= PATIENCE_SECONDS and connection.transport:
                    connection.transport.close()
