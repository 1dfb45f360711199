"""This module holds the live table's routes, and the rules that every request is held to."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.errors import Refusal, StorageUnavailable
from bot.listening import PATIENCE_SECONDS, listening
from bot.settings import Settings
from bot.wiring import Services
from engine.message import _, words_of
from web.activity import Activity
from web.assets import Assets, require_sdk
from web.sockets import MAX_MESSAGE_BYTES, Sockets
from web.visitors import Sent, language_of
from web.words import FAILED

log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {}"
)
_DISCORD_CLIENTS = "'self' https://discord.com https://*.discord.com https://discordapp.com"


class Knock(Sent):
    link: str


@asynccontextmanager
async def serving(
    services: Services,
    settings: Settings,
    now: Callable[[], int],
    application_id: Callable[[], int | None],
) -> AsyncIterator[None]:
    """`now` is the chat front end's clock, and the application is known once it has logged in."""
    assets, has_activity = Assets(), bool(settings.discord_client_secret)
    sockets = Sockets(services, now, assets.version)
    home = str(URL(settings.web_url or "").origin())

    @web.middleware
    async def check_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
        origins = [home, f"https://{application_id()}.discordsays.com"] if has_activity else [home]
        acts = request.method == "POST" or request.path == "/api/socket"
        if acts and request.headers.get("Origin") not in origins:
            raise Refusal(_("This page works only at {address}.", address=home))
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        framers = _DISCORD_CLIENTS if has_activity else "'none'"
        response.headers["Content-Security-Policy"] = _POLICY.format(framers)
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")

    async def open_link(request: web.Request) -> web.Response:
        link = Knock.read(await request.read()).link
        return web.json_response({"session": await services.live.open_link(link, now())})

    app = web.Application(middlewares=[_guard, check_origin], client_max_size=MAX_MESSAGE_BYTES)
    app.router.add_get("/", assets.index)
    app.router.add_get(f"/{assets.version}/{{name}}", assets.file)
    app.router.add_post("/api/link", open_link)
    app.router.add_get("/api/socket", sockets.serve)
    if has_activity:
        require_sdk()
        activity = Activity(services, settings, now, application_id)
        app.router.add_get("/api/activity", activity.describe)
        app.router.add_post("/api/activity", activity.enter)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(sockets.shut_down)
    unsubscribe = services.feed.subscribe(sockets.on_change)
    advice = "Change WEB_PORT or WEB_HOST."
    try:
        async with listening(app, settings.web_host, settings.web_port, advice):
            yield
    finally:
        unsubscribe()


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Hang up on a request whose body does not come, and put any refusal into words."""
    try:
        if request.can_read_body:
            await asyncio.wait_for(request.read(), PATIENCE_SECONDS)
        return await handler(request)
    except (ConnectionError, TimeoutError):
        if request.transport:
            request.transport.abort()
        raise web.HTTPRequestTimeout from None
    except Refusal as refusal:
        status, words = 403, words_of(refusal)
    except web.HTTPRequestEntityTooLarge as error:
        status, words = error.status, _("That message is too long, so nothing changed.")
    except StorageUnavailable as error:
        log.error("%s", error)
        status, words = 503, FAILED
    return web.json_response({"refusal": language_of(request)(words)}, status=status)
