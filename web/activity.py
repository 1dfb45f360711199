"""This is the Activity's door. Given a code and an instance, Discord says who comes, and where."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Annotated, TypeVar

import aiohttp
from aiohttp import web
from pydantic import AliasPath, BaseModel, Field, ValidationError

from bot.errors import Refusal
from bot.model.clock import MINUTE
from bot.model.request import Request
from bot.model.terms import NOBODY
from bot.monitoring.metrics import ERRORS
from bot.services.limits import Allowance
from bot.settings import Settings
from bot.wiring import Services
from engine.message import _
from web.visitors import Sent, language_of

log = logging.getLogger(__name__)
Answer = TypeVar("Answer", bound=BaseModel)

DISCORD_API = "https://discord.com/api/v10"
TIMEOUT = aiohttp.ClientTimeout(total=10)
UNCONFIRMED = _("Discord didn't confirm that you are here. Try again, or use the link.")


class Arrival(Sent):
    code: str
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]


class _Grant(BaseModel):
    access_token: str


class _Authorization(BaseModel):
    application_id: int = Field(validation_alias=AliasPath("application", "id"))
    user_id: int = Field(validation_alias=AliasPath("user", "id"))
    username: str = Field(validation_alias=AliasPath("user", "username"))
    global_name: str | None = Field(None, validation_alias=AliasPath("user", "global_name"))


class _Instance(BaseModel):
    channel_id: int = Field(validation_alias=AliasPath("location", "channel_id"))
    guild_id: int | None = Field(None, validation_alias=AliasPath("location", "guild_id"))
    users: list[int]


@dataclass
class Activity:
    services: Services
    settings: Settings
    now: Callable[[], int]
    application_id: Callable[[], int | None]

    def __post_init__(self) -> None:
        # Anyone can knock, and Discord bans an address that sends it many refused requests.
        self._arrivals = Allowance(300, MINUTE, _("links"))

    async def describe(self, request: web.Request) -> web.Response:
        if (application_id := self.application_id()) is None:
            raise Refusal(UNCONFIRMED)
        return web.json_response({"clientId": str(application_id)})

    async def enter(self, request: web.Request) -> web.Response:
        arrival, ours = Arrival.read(await request.read()), self.application_id()
        self._arrivals.spend(Request(0, NOBODY, None, 0, self.now()))  # Nobody is known yet.
        assert self.settings.discord_client_secret
        form = {
            "client_id": str(ours),
            "client_secret": self.settings.discord_client_secret.get_secret_value(),
            "grant_type": "authorization_code",
            "code": arrival.code,
        }
        agent = f"DiscordBot ({self.settings.web_url}, {version('solitaire-bot')})"
        async with aiohttp.ClientSession(
            f"{self.settings.discord_api_url or DISCORD_API}/",
            timeout=TIMEOUT,
            headers={"User-Agent": agent},  # Discord requires this form.
        ) as client:
            token = (await _ask(client, _Grant, "oauth2/token", form=form)).access_token
            who = await _ask(client, _Authorization, "oauth2/@me", f"Bearer {token}")
            if who.application_id != ours:
                raise Refusal(UNCONFIRMED)
            path = f"applications/{ours}/activity-instances/{arrival.instance}"
            where = await _ask(client, _Instance, path, f"Bot {self.settings.require_token()}")
        if who.user_id not in where.users:
            raise Refusal(UNCONFIRMED)
        name, locale = who.global_name or who.username, language_of(request).code
        asker = Request(0, who.user_id, where.guild_id, where.channel_id, self.now(), name)
        session = await self.services.live.join_activity(arrival.instance, asker, locale)
        return web.json_response({"session": session, "accessToken": token})


async def _ask(
    client: aiohttp.ClientSession,
    kind: type[Answer],
    path: str,
    authorization: str | None = None,
    form: dict[str, str] | None = None,
) -> Answer:
    headers = {"Authorization": authorization} if authorization else {}
    send = client.post if form else client.get
    try:
        async with send(path, data=form, headers=headers, allow_redirects=False) as response:
            if response.ok:
                return kind.model_validate_json(await response.read())
            cause = f"status {response.status}"
    except (aiohttp.ClientError, TimeoutError, ValidationError) as error:
        cause = type(error).__name__  # Its text could quote a token.
    ERRORS.labels("discord").inc()
    advice = " Check DISCORD_CLIENT_SECRET." if form and cause == "status 401" else ""
    log.warning("Discord did not confirm an Activity's visitor (/%s: %s).%s", path, cause, advice)
    raise Refusal(UNCONFIRMED)
