"""Serves an aiohttp application on one of the optional ports."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import HostError


@asynccontextmanager
async def listening(
    runner: web.AppRunner, host: str, port: int | None, advice: str
) -> AsyncIterator[None]:
    """`advice` names the settings to change if the port cannot be had."""
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise HostError(f"Can't listen on {host}:{port} ({error.strerror}). {advice}") from None
        yield
    finally:
        await runner.cleanup()
