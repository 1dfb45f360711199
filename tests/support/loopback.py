"""This small Discord on 127.0.0.1 has a gateway, the routes that the bot uses, and faults.

SimCord replaces the network. This is for what only a real process on real sockets can show.
"""

import asyncio
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from email.utils import formatdate
from itertools import count

import orjson
from aiohttp import WSMsgType, web

TOKEN = "loopback.secret-token"
APPLICATION_ID = 900
BOT_USER = {"id": "900", "username": "Solitaire", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str(2**50 - 1)
_SHORT_OF_ADMIN = str(int(EVERY_PERMISSION) & ~(1 << 3))
ENTRY_POINT, COMPONENTS_V2 = 4, 1 << 15
_ANSWER_FOLLOWS = "Here it is."
"""This fills a private placeholder, if a public answer was slow."""
GUILDS = (1000 << 22, 1001 << 22)
"""With two shards, each has one server. A server's one channel has its id plus one."""


@dataclass
class Fault:
    """It says what to do to the next interaction callback."""

    status: int = 200
    code: int = 0
    delay: float = 0
    late: float = 0
    """Take the request at once, and reply this much later."""
    hang_up: bool = False
    """Take the request, then drop the connection without replying."""
    applies: bool = False
    """Take the request, although the reply says otherwise."""
    retry_after: float = 0.05
    lost: bool = False
    """Drop the connection without taking the request."""


@dataclass
class Interaction:
    id: int
    guild_id: int
    message: dict | None
    answered: asyncio.Future = field(
        default_factory=lambda: asyncio.get_running_loop().create_future()
    )
    """Its result is the first message with which the bot answers it."""
    acknowledged: bool = False
    edits_its_message: bool = False
    posts: list[dict] = field(default_factory=list)


def as_json(body, status=200, **headers):
    # discord.py parses a body only if its type is exactly this, with no charset.
    return web.Response(
        body=orjson.dumps(body),
        status=status,
        headers={"Content-Type": "application/json", **headers},
    )


def _error(status, code):
    return as_json(
        {"code": code, "message": "Injected", "retry_after": 0.05}, status, Via="loopback"
    )


def rate_limit(seconds, *, is_global=False):
    limit = {"message": "Slow down", "retry_after": seconds, "global": is_global}
    return as_json(limit, 429, Via="loopback")


def fields_of(body):
    """Return a request's JSON. Only the first part of a multipart body is read as anything."""
    if body.startswith(b"--"):
        start = body.index(b"\r\n\r\n")
        body = body[start : body.index(b"\r\n--", start)]
    return orjson.loads(body)


async def read_body(request):
    try:
        return fields_of(await request.read())
    except ConnectionResetError:  # The bot was killed in mid-request.
        raise web.HTTPBadRequest from None


class LoopbackDiscord:
    def __init__(self):
        self.faults: deque[Fault] = deque()
        self.calls = Counter()
        self.interactions: dict[int, Interaction] = {}
        self.commands = []
        self.refuses_commands = False
        self.channel_faults: deque[Fault] = deque()
        self.webhook_faults: deque[Fault] = deque()
        self.channel_edits = deque(maxlen=100)
        self.guilds = list(GUILDS)
        """The bot user is in these servers."""
        self.clock_lead = 0
        """Its clock is so many seconds ahead of this machine's."""
        self.application = {}
        """These fields differ from the usual."""
        self.admins = set()
        self.upload_limit = 10 * 2**20
        self.uploads = {}
        """Each gzip file that the bot has sent is here, by its name."""
        self.hides_commands = False
        self.asked_from = None
        """If this is set, interactions come from the channel that has this id."""
        self._messages = {}
        self._sockets = {}
        self._shard_count = 1
        self._serial = count(1)
        self._connected = asyncio.Condition()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes(self._routes())
        app.on_response_prepare.append(self._stamp)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self.protocol, "127.0.0.1", 0, backlog=2048)
        address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self._elsewhere = f"ws://{address}/not-the-gateway"
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{address}/api",
            "DISCORD_GATEWAY_URL": f"ws://{address}/gateway",
        }
        return self

    async def _stamp(self, request, response):
        self.calls[request.method] += 1
        response.headers["Date"] = formatdate(time.time() + self.clock_lead, usegmt=True)

    def protocol(self):
        return self._runner.server()

    def _routes(self):
        return [
            web.get("/gateway", self._gateway),
            web.get("/api/{route:users/@me|oauth2/applications/@me|gateway/bot}", self._look_up),
            web.get("/api/users/@me/guilds", self._list_guilds),
            web.get("/api/applications/{id}/commands", self._list_commands),
            web.put("/api/applications/{id}/commands", self._sync),
            web.patch("/api/channels/{channel}/messages/{id}", self._edit_through_channel),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post("/api/webhooks/{app}/{token}", self._webhook),
            web.patch("/api/webhooks/{app}/{token}/messages/@original", self._webhook),
        ]

    async def __aexit__(self, *_):
        self._server.close()
        await self._runner.cleanup()

    def snowflake(self):
        now = time.time() + self.clock_lead
        return (round(now * 1000) - 1420070400000) << 22 | next(self._serial) % 2**22

    async def connections(self, total):
        """Wait until the gateway has seen this many sessions begin or resume."""
        async with asyncio.timeout(30), self._connected:
            await self._connected.wait_for(
                lambda: self.calls["identify"] + self.calls["resume"] >= total
            )

    async def drop_gateway(self):
        for socket in list(self._sockets.values()):
            await socket.close(code=4000)

    async def end_session(self):
        """The bot must identify afresh, and is sent none of the events that it missed."""
        for socket in self._sockets.values():
            await socket.send_json({"op": 9, "d": False})

    async def interact(self, user_id, guild_id, data, message=None):
        """Send a command or, with a message, a click."""
        interaction = self.begin(guild_id, message)
        await self.tell(guild_id, "INTERACTION_CREATE", self.describe(interaction, user_id, data))
        return interaction

    async def tell(self, guild_id, event, payload):
        await self._dispatch(self._sockets[(guild_id >> 22) % self._shard_count], event, payload)

    def begin(self, guild_id, message):
        interaction = Interaction(self.snowflake(), guild_id, message)
        self.interactions[interaction.id] = interaction
        return interaction

    def describe(self, interaction, user_id, data):
        guild_id, message = interaction.guild_id, interaction.message
        user = user_of(user_id)
        permissions = EVERY_PERMISSION if user_id in self.admins else "0"
        return {
            "id": str(interaction.id),
            "application_id": str(APPLICATION_ID),
            "type": 3 if message else 2,
            "token": f"token{interaction.id}",
            "version": 1,
            "data": data,
            "guild_id": str(guild_id),
            "channel": _channel(guild_id) | {"id": str(self.asked_from or guild_id + 1)},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": permissions},
            "app_permissions": EVERY_PERMISSION,
            "attachment_size_limit": self.upload_limit,
            "authorizing_integration_owners": {"0": str(guild_id)},
            **({"message": message} if message else {}),
        }

    def event(self, name, payload):
        return orjson.dumps({"op": 0, "s": next(self._serial), "t": name, "d": payload})

    async def _dispatch(self, socket, name, payload):
        await socket.send_frame(self.event(name, payload), WSMsgType.TEXT)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._on_frame(socket, **frame.json())
        return socket

    async def _on_frame(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
            return
        if op == 2:
            shard, self._shard_count = d["shard"]
            guilds = [guild for guild in self.guilds if (guild >> 22) % self._shard_count == shard]
            ready = {
                "user": BOT_USER,
                "session_id": str(shard),
                "resume_gateway_url": self._elsewhere,
                "shard": d["shard"],
                "application": {"id": str(APPLICATION_ID), "flags": 0},
                "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            }
            await self._dispatch(socket, "READY", ready)
            for guild in guilds:
                await self._dispatch(socket, "GUILD_CREATE", self._guild(guild))
        else:
            shard = int(d["session_id"])
            await self._dispatch(socket, "RESUMED", {})
        self._sockets[shard] = socket
        self.calls["identify" if op == 2 else "resume"] += 1
        async with self._connected:
            self._connected.notify_all()

    def _guild(self, guild):
        return {
            "id": str(guild),
            "name": "Room",
            "unavailable": False,
            "channels": [_channel(guild), _hidden_voice_channel(guild)],
            "roles": [{"id": str(guild), "name": "@everyone", "permissions": _SHORT_OF_ADMIN}],
            "members": [{"user": BOT_USER, "roles": [], "flags": 0}],
        }

    async def _look_up(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _error(401, 0)
        application = {
            "id": str(APPLICATION_ID),
            "name": "Solitaire",
            "description": "",
            "icon": None,
        }
        application |= {
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": BOT_USER,
            "verify_key": "",
        }
        gateway = {"url": self._elsewhere, "shards": 1, "session_start_limit": {}}
        routes = {
            "users/@me": BOT_USER,
            "oauth2/applications/@me": application | self.application,
            "gateway/bot": gateway,
        }
        return as_json(routes[request.match_info["route"]])

    async def _list_guilds(self, request):
        return as_json([{"id": str(guild), "name": "Card Room"} for guild in self.guilds])

    async def _list_commands(self, _):
        return _error(403, 50001) if self.hides_commands else as_json(self.commands)

    async def _sync(self, request):
        self.calls["sync"] += 1
        sent = await read_body(request)
        if any(old["type"] == ENTRY_POINT and old not in sent for old in self.commands):
            return _error(400, 50240)
        if self.refuses_commands:
            return _error(400, 50035)
        self.commands = [
            {"id": str(number), "application_id": str(APPLICATION_ID), **command}
            | {"version": command.get("version", str(self.snowflake()))}
            for number, command in enumerate(sent, 1)
        ]
        return as_json(self.commands)

    async def _edit_through_channel(self, request):
        body = await read_body(request)
        self.channel_edits.append(body)
        fault = self.channel_faults.popleft() if self.channel_faults else Fault()
        await asyncio.sleep(fault.delay)
        if fault.status == 429:
            return rate_limit(fault.retry_after, is_global=True)
        if fault.status != 200:
            return _error(fault.status, fault.code)
        message = self._messages.get(request.match_info["id"])
        if message is None:
            return _error(404, 10008)
        message.update(components=body["components"])
        return as_json(message)

    async def _read_upload(self, request):
        body = await read_body(request)
        files = body.get("data", body).get("attachments") or [{}]
        if (name := files[0].get("filename", "")).endswith(".gz"):
            whole = await request.read()
            start = whole.index(b"\r\n\r\n", whole.index(b'name="files')) + 4
            self.uploads[name] = whole[start : whole.rindex(b"\r\n--")]
        return body

    async def _callback(self, request):
        self.calls["callback"] += 1
        body = await self._read_upload(request)
        fault = self.faults.popleft() if self.faults else Fault()
        if fault.delay:
            await asyncio.sleep(fault.delay)
        if fault.lost:
            request.transport.abort()
            return as_json({})
        interaction = self.interactions.get(int(request.match_info["id"]))
        if interaction is None:
            return _error(404, 10062)
        if interaction.acknowledged:
            return _error(400, 40060)
        if fault.status != 200 and not fault.applies:
            return _error(fault.status, fault.code)
        if _has_impossible_menu(body.get("data", {})):
            return _error(400, 50035)
        reply = self.take(interaction, body)
        if fault.late:
            await asyncio.sleep(fault.late)
        if fault.hang_up:
            request.transport.abort()
        if fault.status != 200:
            return _error(fault.status, fault.code)
        return as_json(reply) if "with_response" in request.query else web.Response(status=204)

    def take(self, interaction, body):
        """Apply a first answer, and return its echo."""
        interaction.acknowledged = True
        interaction.edits_its_message = body["type"] in (6, 7)
        reply = {"interaction": {"id": str(interaction.id), "type": 3}}
        if body["type"] in (4, 7):
            message = self._store(interaction, body["data"], edits=body["type"] == 7)
            reply["interaction"]["response_message_id"] = message["id"]
            reply["resource"] = {"type": body["type"], "message": message}
        return reply

    async def _webhook(self, request):
        self.calls["webhook"] += 1
        interaction = self.interactions.get(int(request.match_info["token"].removeprefix("token")))
        if interaction is None:
            return _error(404, 10015)
        body = await self._read_upload(request)
        fault = self.webhook_faults.popleft() if self.webhook_faults else Fault()
        if fault.status == 200 or fault.applies:
            message = self._store(interaction, body, edits=request.method == "PATCH")
        if fault.hang_up:
            request.transport.abort()
        return as_json(message) if fault.status == 200 else _error(fault.status, fault.code)

    def _store(self, interaction, data, *, edits):
        if edits and interaction.edits_its_message:
            message = interaction.message
        elif edits and interaction.posts:
            message = interaction.posts[0]
        else:
            message = blank_message(self.snowflake(), interaction.guild_id)
            message["flags"] = data.get("flags", 0)
            interaction.posts.append(message)
            if message["flags"] == COMPONENTS_V2:
                self._messages[message["id"]] = message
        message.update(
            content=data.get("content") or "",
            components=data.get("components", []),
        )
        if not interaction.answered.done() and message["content"] != _ANSWER_FOLLOWS:
            interaction.answered.set_result(message)
        return message


def _has_impossible_menu(data):
    """Discord has refused a menu that is required, and yet may be left empty."""
    parts = (part for row in data.get("components") or () for part in row.get("components", ()))
    return any(part.get("required") and part.get("min_values") == 0 for part in parts)


def user_of(user_id):
    return {"id": str(user_id), "username": "player", "discriminator": "0", "avatar": None}


def _channel(guild_id):
    return {
        "id": str(guild_id + 1),
        "type": 0,
        "name": "cards",
        "position": 0,
        "guild_id": str(guild_id),
    }


def _hidden_voice_channel(guild_id):
    """Discord blanks the fields of a channel that a bot may not view."""
    blanks = dict.fromkeys(("bitrate", "user_limit", "rtc_region", "last_message_id"))
    return (
        _channel(guild_id) | blanks | {"id": str(guild_id + 9), "type": 2, "name": "___hidden___"}
    )


def blank_message(message_id, guild_id):
    return {
        "id": str(message_id),
        "channel_id": str(guild_id + 1),
        "author": BOT_USER,
        "type": 20,
        "content": "",
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")},
    }
