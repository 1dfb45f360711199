"""This is the Activity's door. Given a code and an instance, Discord says who comes, and where."""

import logging
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, TypeVar

import aiohttp
from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.request import Request
from bot.monitoring.metrics import ERRORS
from bot.services.limits import Allowance
from bot.settings import Settings
from bot.wiring import Services
from engine.message import _
from web.client_messages import Sent, parsed
from web.visitors import language_of

log = logging.getLogger(__name__)
Answer = TypeVar("Answer", bound=BaseModel)

DISCORD_API = "https://discord.com/api/v10"
TIMEOUT = aiohttp.ClientTimeout(total=10)


class Arrival(Sent):
    code: str
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]


class _Grant(BaseModel):
    access_token: str


class _Application(BaseModel):
    id: int


class _User(BaseModel):
    id: int
    username: str
    global_name: str | None = None


class _Authorization(BaseModel):
    application: _Application
    user: _User


class _Location(BaseModel):
    channel_id: int
    guild_id: int | None = None


class _Instance(BaseModel):
    location: _Location
    users: list[int]


def _unconfirmed() -> Refusal:
    return Refusal(_("Discord didn't confirm that you are here. Try again, or use the link."))


class Activity:
    def __init__(
        self,
        services: Services,
        settings: Settings,
        secret: str,
        now: Callable[[], int],
        application_id: Callable[[], int | None],
    ) -> None:
        self._services, self._now, self._application_id = services, now, application_id
        self._api = settings.discord_api_url or DISCORD_API
        self._secret, self._token = secret, settings.require_token()
        agent = f"DiscordBot ({settings.web_url}, {version('solitaire-bot')})"
        self._headers = {"User-Agent": agent}  # Discord requires this form.
        # Anyone can knock, and Discord bans an address that sends it many refused requests.
        self._arrivals = Allowance(300, MINUTE, _("links"))

    @property
    def origin(self) -> str:
        return f"https://{self._application_id()}.discordsays.com"

    async def describe(self, request: web.Request) -> web.Response:
        if (application_id := self._application_id()) is None:
            raise _unconfirmed()
        return web.json_response({"clientId": str(application_id)})

    async def enter(self, request: web.Request) -> web.Response:
        arrival = parsed(Arrival.model_validate_json, await request.read())
        self._arrivals.spend(None, self._now())
        async with aiohttp.ClientSession(timeout=TIMEOUT, headers=self._headers) as client:
            token, user = await self._identify(client, arrival.code)
            place = await self._locate(client, arrival.instance, user)
        name = user.global_name or user.username
        asker = Request(0, user.id, place.guild_id, place.channel_id, self._now(), name)
        locale = language_of(request).code
        session = await self._services.live.join_activity(arrival.instance, asker, locale)
        return web.json_response({"session": session, "accessToken": token})

    async def _identify(self, client: aiohttp.ClientSession, code: str) -> tuple[str, _User]:
        form = {
            "client_id": str(self._application_id()),
            "client_secret": self._secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        token = (await self._ask(client, _Grant, "/oauth2/token", form=form)).access_token
        granted = await self._ask(client, _Authorization, "/oauth2/@me", f"Bearer {token}")
        if granted.application.id != self._application_id():
            raise _unconfirmed()
        return token, granted.user

    async def _locate(self, client: aiohttp.ClientSession, instance: str, user: _User) -> _Location:
        path = f"/applications/{self._application_id()}/activity-instances/{instance}"
        found = await self._ask(client, _Instance, path, f"Bot {self._token}")
        if user.id not in found.users:
            raise _unconfirmed()
        return found.location

    async def _ask(
        self,
        client: aiohttp.ClientSession,
        kind: type[Answer],
        path: str,
        authorization: str | None = None,
        form: dict[str, str] | None = None,
    ) -> Answer:
        headers = {"Authorization": authorization} if authorization else {}
        method, url = "POST" if form else "GET", self._api + path
        try:
            async with client.request(
                method, url, data=form, headers=headers, allow_redirects=False
            ) as response:
                if response.ok:
                    return kind.model_validate_json(await response.read())
                cause = f"status {response.status}"
        except (aiohttp.ClientError, TimeoutError, ValidationError) as error:
            cause = type(error).__name__  # Its text could quote a token.
        ERRORS.labels("discord").inc()
        advice = " Check DISCORD_CLIENT_SECRET." if form and cause == "status 401" else ""
        log.warning(
            "Discord did not confirm an Activity's visitor (%s: %s).%s", path, cause, advice
        )
        raise _unconfirmed()
