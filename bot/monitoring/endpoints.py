"""`/health` and `/metrics` are served on an optional port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import NoReturn

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.errors import StorageUnavailable
from bot.gateway.client import SolitaireBot
from bot.listening import listening
from bot.monitoring import metrics
from bot.storage import deal_pool, games
from bot.storage.database import Database
from bot.workers.pool import can_start_workers

_LAG_PROBE_SECONDS = 0.25


@asynccontextmanager
async def monitoring(
    bot: SolitaireBot, database: Database, host: str, port: int
) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
            return web.Response(status=503, text="not connected to Discord\n")
        if stalled := bot.stalled_work():
            return web.Response(status=503, text=f"stopped: {', '.join(stalled)}\n")
        try:
            await (database.probe() if database.failing else deal_pool.depths(database))
        except StorageUnavailable:
            return web.Response(status=503, text="the database is unavailable\n")
        if not await can_start_workers():
            return web.Response(status=503, text="no worker process can start\n")
        return web.Response(text="ok\n")

    async def report(_: web.Request) -> web.Response:
        with suppress(StorageUnavailable):  # The other figures matter most just then.
            metrics.OPEN_GAMES.set(await games.count_open(database))
            for variant, depth in (await deal_pool.depths(database)).items():
                metrics.POOL_DEPTH.labels(variant).set(depth)
        body = generate_latest(metrics.REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", report)])
    async with listening(app, host, port, "Change METRICS_PORT or METRICS_HOST."):
        probe = asyncio.create_task(_measure_lag())
        try:
            yield
        finally:
            probe.cancel()


async def _measure_lag() -> NoReturn:
    while True:
        began = perf_counter()
        await asyncio.sleep(_LAG_PROBE_SECONDS)
        metrics.LOOP_LAG.observe(max(0, perf_counter() - began - _LAG_PROBE_SECONDS))
