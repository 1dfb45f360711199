"""This module serves an aiohttp application on one of the optional ports."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import HostError

PATIENCE_SECONDS = 5.0
"""A visitor has this long to send a request, its body, or a socket's greeting."""


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int | None, advice: str
) -> AsyncIterator[None]:
    """`advice` names the settings to change if the port cannot be had."""
    runner = web.AppRunner(
        app, access_log=None, keepalive_timeout=PATIENCE_SECONDS, shutdown_timeout=1
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise HostError(f"Can't listen on {host}:{port} ({error.strerror}). {advice}") from None
        yield
    finally:
        await runner.cleanup()
