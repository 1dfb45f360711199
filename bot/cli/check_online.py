"""`check --online` finds the first day's problems. It only reads, and opens no gateway."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack
from datetime import timedelta
from secrets import token_hex

import aiohttp
import discord
from aiohttp import web
from yarl import URL

from bot.errors import HostError
from bot.gateway import unofficial
from bot.gateway.client import PERMISSIONS
from bot.gateway.clock import DiscordClock
from bot.gateway.failures import cause_of, explained_to_the_host
from bot.listening import listening
from bot.monitoring.logs import mask_passwords, start_logging
from bot.settings import Settings
from bot.storage.schema import inspect_database, is_postgres
from web.assets import require_sdk

WAIT_SECONDS = 15
_CLOCK_TOLERANCE = timedelta(seconds=5)
_INSTALLATION = "On the developer portal's Installation page"
_SOCKET = "/api/socket"


async def check_online(settings: Settings) -> int:
    """Print every problem with its remedy, and return the exit status."""
    start_logging(settings.require_token(), logging.ERROR)
    print()
    passed = [await _report("Discord", _discord(settings))]
    passed.append(await _report("Database", _database(settings)))
    if settings.web_url:
        passed.append(await _report("Live table", _live_table(settings)))
    if settings.discord_client_secret:
        passed.append(await _report("Activity", asyncio.to_thread(require_sdk)))
    return int(not all(passed))


async def _report(name: str, check: Awaitable[list[str] | None]) -> bool:
    """A check returns its problems, or raises the one that stops it."""
    try:
        problems = await check
    except HostError as error:
        problems = [str(error)]
    for line in problems or ["OK"]:
        print(f"{name}: {mask_passwords(line)}")
    return not problems


async def _discord(settings: Settings) -> list[str]:
    if settings.discord_api_url:
        unofficial.route_requests_to(settings.discord_api_url)
    clock, trace = DiscordClock(), aiohttp.TraceConfig()
    trace.on_request_end.append(clock.note_response)
    with explained_to_the_host():
        async with (
            discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client,
            asyncio.timeout(WAIT_SECONDS),
        ):
            await client.login(settings.require_token())
    assert client.application
    return list(_problems(client.application, clock.lead))


def _problems(application: discord.AppInfo, lead: timedelta) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield (
            "An Interactions Endpoint URL is set, so no command or click would reach the bot. "
            "Clear it on the developer portal's General Information page."
        )
    if application.bot_require_code_grant:
        yield (
            "Requires OAuth2 Code Grant is on, so the invite link would not add the bot. "
            "Turn it off on the developer portal's Bot page."
        )
    if not application.privacy_policy_url:
        yield (
            "The application has no Privacy Policy URL, which Discord's terms require. Publish "
            "docs/privacy-policy.md, and link it on the portal's General Information page."
        )
    in_servers = application.guild_integration_config
    installs = {"Guild Install": in_servers, "User Install": application.user_integration_config}
    for name, install in installs.items():
        if install is None:
            yield f"{name} is off, so Discord would refuse the commands. {_INSTALLATION}, tick it."
    # With no defaults the portal offers no link of its own, and the one that `run` logs is whole.
    if defaults := in_servers and in_servers.oauth2_install_params:
        for scope in ("applications.commands", "bot"):
            if scope not in defaults.scopes:
                yield (
                    f"The portal's install link lacks the scope {scope}. "
                    f"{_INSTALLATION}, add it to Guild Install's default settings."
                )
        given = defaults.permissions
        lacking = [name for name, wanted in PERMISSIONS & ~given if wanted]
        if lacking and "bot" in defaults.scopes and not given.administrator:
            names = ", ".join(lacking).replace("read_messages", "view_channel").replace("_", " ")
            yield (
                f"The portal's install link does not ask for {names.title()}. "
                f"{_INSTALLATION}, add that to Guild Install's default settings."
            )
    if abs(lead) > _CLOCK_TOLERANCE:
        how = "behind" if lead > timedelta() else "ahead of"
        yield (
            f"This machine's clock is {abs(lead).total_seconds():,.0f} s {how} Discord's. "
            "Games go by Discord's, but logs and backups do not. Turn on time sync (NTP)."
        )


async def _database(settings: Settings) -> None:
    """Plain `check` has already opened a SQLite file."""
    if is_postgres(settings.database_url):
        await inspect_database(settings.database_url)


async def _live_table(settings: Settings) -> None:
    """Open a socket as a page does. If the bot is not running, a stand-in takes its port."""
    url, host, port = settings.web_url or "", settings.web_host, settings.web_port
    proof = token_hex()
    advice = f"Have your proxy pass {url}, WebSockets included, to {host}:{port}."
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(listening(_stand_in(proof), host, port, ""))
        except HostError as error:
            advice += f" {error}Unless the bot is running, change WEB_PORT or WEB_HOST."
        try:
            async with (
                asyncio.timeout(WAIT_SECONDS),
                aiohttp.ClientSession() as http,
                http.ws_connect(url + _SOCKET, origin=str(URL(url).origin())) as socket,
            ):
                await socket.send_json({"session": ""})  # A running bot says goodbye to this.
                answer = str((await socket.receive()).data)
        except aiohttp.WSServerHandshakeError as error:
            problem = f"WEB_URL opens no WebSocket (status {error.status})"
        except (aiohttp.ClientError, OSError) as error:
            problem = f"Can't reach WEB_URL ({cause_of(error)})"
        else:
            if answer == proof or '"type":"goodbye"' in answer:
                return
            problem = "WEB_URL leads to something other than this bot"
    raise HostError(f"{problem}. {advice}")


def _stand_in(proof: str) -> web.Application:
    async def greet(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.receive()
        await socket.send_str(proof)
        return socket

    application = web.Application()
    application.router.add_get(_SOCKET, greet)
    return application
