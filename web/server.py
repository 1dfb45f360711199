"""This module holds the live table's routes, and the rules that every request is held to."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.errors import Refusal, StorageUnavailable
from bot.listening import listening
from bot.settings import Settings
from bot.wiring import Services
from engine.message import _, words_of
from web.activity import Activity
from web.assets import Assets
from web.client_messages import Sent, parsed
from web.idle import IdleConnections
from web.sockets import MAX_MESSAGE_BYTES, Sockets
from web.visitors import refusal
from web.words import FAILED

log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {}"
)
_DISCORD_CLIENTS = "'self' https://discord.com https://*.discord.com https://discordapp.com"
_SHUTDOWN_SECONDS = 1


class Knock(Sent):
    link: str


class Site:
    def __init__(
        self,
        services: Services,
        settings: Settings,
        now: Callable[[], int],
        application_id: Callable[[], int | None],
    ) -> None:
        self._services, self._now = services, now
        self._origin = str(URL(settings.web_url or "").origin())
        self._assets = Assets()
        self.sockets = Sockets(services, now, self._assets.version)
        self.idle = IdleConnections()
        self._activity = None
        if secret := settings.discord_client_secret:
            self._assets.require_sdk()
            self._activity = Activity(
                services, settings, secret.get_secret_value(), now, application_id
            )

    def application(self) -> web.Application:
        middlewares = [self._guard, self.idle.note_request]
        app = web.Application(middlewares=middlewares, client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/", self._assets.index)
        app.router.add_get(f"/{self._assets.version}/{{name}}", self._assets.file)
        app.router.add_post("/api/link", self._open_link)
        app.router.add_get("/api/socket", self.sockets.serve)
        if self._activity:
            app.router.add_get("/api/activity", self._activity.describe)
            app.router.add_post("/api/activity", self._activity.enter)
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(self.sockets.shut_down)
        return app

    async def _open_link(self, request: web.Request) -> web.Response:
        knock = parsed(Knock.model_validate_json, await request.read())
        session = await self._services.live.open_link(knock.link, self._now())
        return web.json_response({"session": session})

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origins = [self._origin, self._activity.origin] if self._activity else [self._origin]
        acts = request.method == "POST" or request.path == "/api/socket"
        if acts and request.headers.get("Origin") not in origins:
            words = _("This page works only at {address}.", address=self._origin)
            return refusal(request, 403, words)
        try:
            return await handler(request)
        except Refusal as refused:
            return refusal(request, 403, words_of(refused))
        except web.HTTPRequestEntityTooLarge as error:
            return refusal(
                request, error.status, _("That message is too long, so nothing changed.")
            )
        except ConnectionError:  # It hung up in the middle of its request, or was hung up on.
            raise web.HTTPRequestTimeout from None
        except StorageUnavailable as error:
            log.error("%s", error)
            return refusal(request, 503, FAILED)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        framers = _DISCORD_CLIENTS if self._activity else "'none'"
        response.headers["Content-Security-Policy"] = _POLICY.format(framers)
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")


@asynccontextmanager
async def serving(
    services: Services,
    settings: Settings,
    now: Callable[[], int],
    application_id: Callable[[], int | None],
) -> AsyncIterator[None]:
    """`now` is the chat front end's clock, and the application is known once it has logged in."""
    site = Site(services, settings, now, application_id)
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    unsubscribe = services.feed.subscribe(site.sockets.on_change)
    advice = "Change WEB_PORT or WEB_HOST."
    try:
        async with listening(runner, settings.web_host, settings.web_port, advice):
            assert runner.server
            sweeper = asyncio.create_task(site.idle.sweep(runner.server))
            try:
                yield
            finally:
                sweeper.cancel()
    finally:
        unsubscribe()
