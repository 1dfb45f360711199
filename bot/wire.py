"""Messages to Discord as plain JSON. Every use of discord.py's private parts is in this file.

Building `discord.ui` objects, serialising them and parsing Discord's echo of them cost more than
drawing the table did. The version is pinned, and the process tests run all of this on real sockets.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, partial
from http.client import NO_CONTENT
from io import BytesIO
from secrets import token_hex
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote, urlencode

import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context
from yarl import URL

from bot.express import Answer, Express

Json: TypeAlias = dict[str, Any]

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
_NO_PINGS: Json = {"parse": []}
_CLICK = discord.InteractionType.component.value
_ECHO = {"with_response": "1"}
_ECHO_QUERY = f"?{urlencode(_ECHO)}"
_BOUNDARY = token_hex()
_FORM_TYPE = f"multipart/form-data; boundary={_BOUNDARY}"
_FORM = (
    f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n%b\r\n'
    f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="files[0]"; filename="%b"\r\n'
    f"Content-Type: application/octet-stream\r\n\r\n%b\r\n--{_BOUNDARY}--\r\n"
).encode()


class Response(IntEnum):
    """The kinds of first answer to an interaction."""

    MESSAGE = 4
    THINKING = 5
    LATER = 6
    UPDATE = 7
    LAUNCH_ACTIVITY = 12


class Upload(NamedTuple):
    data: bytes
    filename: str
    description: str | None = None


class Draft(NamedTuple):
    """A message's fields, and its one file."""

    fields: Json
    upload: Upload | None = None

    def private(self, wanted: bool = True) -> "Draft":
        flags = self.fields.get("flags", 0) | (EPHEMERAL if wanted else 0)
        return self._replace(fields={**self.fields, "flags": flags})

    @property
    def json(self) -> Json:
        """The attachments are always listed, so that an edit drops the old picture."""
        upload, listed = self.upload, []
        if upload:
            listed = [{"id": 0, "filename": upload.filename, "description": upload.description}]
        return {**self.fields, "attachments": listed, "allowed_mentions": _NO_PINGS}


@dataclass
class _ByExpress:
    """Stands in for discord.py's aiohttp session, to have it judge an answer and send any retry."""

    post: Callable[[], Awaitable[Answer]]
    unread: Answer | None

    @asynccontextmanager
    async def request(self, *_: object, **__: object) -> AsyncIterator[Answer]:
        answer, self.unread = self.unread or await self.post(), None
        yield answer


class Wire:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._express: Express | None = None

    @contextmanager
    def express_lane(self) -> Iterator[None]:
        """Only for a real network, since it opens sockets of its own."""
        self._express = Express(URL(Route.BASE), self._client.http.user_agent)
        with closing(self._express):
            yield

    async def respond(
        self, interaction_id: int, token: str, kind: Response, draft: Draft | None = None
    ) -> int | None:
        """Returns a new message's id. Nothing else is worth Discord's echo."""
        body: Json = {"type": kind.value}
        if draft:
            body["data"] = draft.fields if kind is Response.THINKING else draft.json
        is_new, upload = kind is Response.MESSAGE, draft and draft.upload
        echo = await self._call_back(interaction_id, token, body, upload, echo=is_new)
        return int(echo["interaction"]["response_message_id"]) if is_new else None

    async def launch_activity(self, interaction_id: int, token: str) -> str:
        """Returns the id of the Activity's instance."""
        body = {"type": Response.LAUNCH_ACTIVITY.value}
        echo = await self._call_back(interaction_id, token, body, echo=True)
        return str(echo["interaction"]["activity_instance_id"])

    async def tell(self, interaction_id: int, token: str, words: str) -> None:
        """The cheapest answer that says something: private text, with no echo."""
        try:
            await self._call_back(interaction_id, token, _telling(words))
        except ConnectionError:
            await self._call_back(interaction_id, token, _telling(words))

    async def edit_response(self, token: str, draft: Draft, message_id: int | None = None) -> int:
        """Edit a follow-up or, with no id, the interaction's own message."""
        route = self._webhook("PATCH", token, f"/messages/{message_id or '@original'}")
        return int((await self._by_token(route, draft.json, draft.upload))["id"])

    async def follow_up(self, token: str, draft: Draft) -> int:
        route = self._webhook("POST", token)
        return int((await self._by_token(route, draft.json, draft.upload, wait="1"))["id"])

    async def post(self, channel_id: int, draft: Draft, nonce: int) -> int:
        """Discord drops a second post with the same nonce, so a retry cannot double it."""
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        body = {**draft.json, "nonce": str(nonce), "enforce_nonce": True}
        return int((await self._as_bot(route, body, draft.upload))["id"])

    async def edit(self, channel_id: int, message_id: int, draft: Draft) -> None:
        path = "/channels/{channel_id}/messages/{message_id}"
        route = Route("PATCH", path, channel_id=channel_id, message_id=message_id)
        await self._as_bot(route, draft.json, draft.upload)

    def screen_events(self, turns_away: Callable[[Json], bool]) -> None:
        """Look at raw gateway events first. A click that `turns_away` takes is not parsed."""
        state = self._client._connection
        parse_interaction, parse_ready = state.parsers["INTERACTION_CREATE"], state.parsers["READY"]

        def on_interaction(event: Json) -> None:
            if event["type"] == _CLICK:
                if turns_away(event):
                    return
                # A click's id holds all that its handler needs.
                event = {
                    **event,
                    "message": {**event["message"], "components": [], "attachments": []},
                }
            parse_interaction(event)

        def on_ready(event: Json) -> None:
            """The sharded client would keep a server that removed the bot between two sessions."""
            listed = {int(guild["id"]) for guild in event["guilds"]}
            for guild in self._client.guilds:
                if guild.shard_id == event["shard"][0] and guild.id not in listed:
                    state._remove_guild(guild)
            parse_ready(event)

        state.parsers.update(INTERACTION_CREATE=on_interaction, READY=on_ready)

    def _webhook(self, method: str, token: str, tail: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _call_back(
        self,
        click_id: int,
        token: str,
        body: Json,
        upload: Upload | None = None,
        *,
        echo: bool = False,
    ) -> Any:
        if self._express is None:
            route = _callback(click_id, token)
            return await self._by_token(route, body, upload, **_ECHO if echo else {})
        path = f"/interactions/{click_id}/{quote(token)}/callback{_ECHO_QUERY if echo else ''}"
        kind, content = "application/json", orjson.dumps(body)
        if upload:
            kind, content = _FORM_TYPE, _FORM % (content, upload.filename.encode(), upload.data)
        if (answer := await self._express.post(path, kind, content)).status == NO_CONTENT:
            return None
        session: Any = _ByExpress(partial(self._express.post, path, kind, content), answer)
        return await async_context.get().request(_callback(click_id, token), session)

    async def _by_token(self, route: Route, body: Json, upload: Upload | None, **query: str) -> Any:
        session = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
        request = async_context.get().request
        content: Json = {"payload": body}
        if upload:
            form, files = _multipart(body, upload)
            content = {"multipart": form, "files": files}
        try:
            return await request(route, session, params=query, **content)
        except RuntimeError:
            if session.closed:  # A click can arrive while the bot is shutting down.
                raise ConnectionError("The bot has stopped.") from None
            raise

    async def _as_bot(self, route: Route, body: Json, upload: Upload | None) -> Any:
        if upload is None:
            return await self._client.http.request(route, json=body)
        form, files = _multipart(body, upload)
        return await self._client.http.request(route, form=form, files=files)


@lru_cache(maxsize=16)
def _telling(words: str) -> Json:
    return {"type": Response.MESSAGE.value, "data": Draft({"content": words}).private().json}


def _callback(interaction_id: int, token: str) -> Route:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    return Route("POST", path, webhook_id=interaction_id, webhook_token=token)


def _multipart(body: Json, upload: Upload) -> tuple[list[Json], list[discord.File]]:
    form: list[Json] = [
        {"name": "payload_json", "value": orjson.dumps(body).decode()},
        {
            "name": "files[0]",
            "value": upload.data,
            "filename": upload.filename,
            "content_type": "application/octet-stream",
        },
    ]
    file = discord.File(BytesIO(upload.data), upload.filename, description=upload.description)
    return form, [file]
