"""Tests reach the live table as its users do, by a link from Discord and then a socket."""

import asyncio
import re
from collections import deque
from contextlib import asynccontextmanager

import aiohttp
import orjson
from aiohttp import web

from tests.support import loopback
from tests.support.databases import stock_pool
from tests.support.loopback import APPLICATION_ID, BOT_USER, GUILDS, TOKEN
from tests.support.process import BotProcess, Player, reserved_port

CLIENT_SECRET = "loopback-client-secret"
INSTANCE = "i-1-gc-2-3"
WAIT_SECONDS = 30
VIEW_CHANNEL = 1 << 10


def web_settings():
    port = reserved_port()
    return {"web_url": f"http://127.0.0.1:{port}", "web_port": port}


async def eventually(holds):
    async with asyncio.timeout(WAIT_SECONDS):
        while not holds():  # noqa: ASYNC110  # What it watches raises no event.
            await asyncio.sleep(0.02)


class Client:
    """It speaks the page's protocol, and keeps every frame that it is sent."""

    def __init__(self, http, url):
        self.http, self.url = http, url
        self.frames, self.latest = [], {}

    async def knock(self, link, **headers):
        body, headers = {"link": link.partition("#")[2]}, {"Origin": self.url, **headers}
        async with self.http.post(f"{self.url}/api/link", json=body, headers=headers) as response:
            return response.status, await response.json()

    async def enter(self, link):
        _, answer = await self.knock(link)
        return await self.connect(answer["session"])

    async def connect(self, session=None):
        """Returns once it has been shown the table, or turned away."""
        self.session, self._unread = session or self.session, []
        self.socket = await self.http.ws_connect(f"{self.url}/api/socket", origin=self.url)
        await self.socket.send_json({"session": self.session})
        await self.until(lambda frame: frame["type"] in ("audience", "away", "goodbye"))
        return self

    @property
    def table(self):
        return self.latest["table"]

    async def receive(self):
        """Return the next frame. A close is one too, of type `closed`."""
        if not self._unread:
            async with asyncio.timeout(WAIT_SECONDS):  # Each ping would restart aiohttp's own.
                message = await self.socket.receive()
            if message.type is not aiohttp.WSMsgType.TEXT:
                return {"type": "closed", "code": message.data}
            self._unread = message.data.split("\n")
        self.frames.append(self._unread.pop(0))
        frame = orjson.loads(self.frames[-1])
        self.latest[frame["type"]] = frame
        return frame

    async def until(self, wanted):
        """`wanted` is a frame's type, or a test of the frame."""
        while True:
            frame = await self.receive()
            if wanted(frame) if callable(wanted) else frame["type"] == wanted:
                return frame
            assert frame["type"] != "closed", (frame, self.latest.get("goodbye"))

    async def sees(self, **fields):
        def shows(frame):
            return fields.items() <= frame.items()

        latest = self.latest[fields.setdefault("type", "table")]
        return latest if shows(latest) else await self.until(shows)

    def draft(self, act, **details):
        return {"act": act, "game": self.table["id"], "revision": self.table["revision"], **details}

    async def order(self, act, **details):
        """Returns the refusal, if there is one."""
        await self.socket.send_json(self.draft(act, **details))
        return (await self.until("done"))["refusal"]

    async def move(self, move):
        return await self.order("move", move=str(move))


class LiveDiscord(loopback.LoopbackDiscord):
    """It also lets the bot write to channels, launch an Activity, and check who has joined it."""

    def __init__(self):
        super().__init__()
        self.messages = {}
        self.joined = set()
        """These are in the Activity's one instance. A user's OAuth code is `code-<id>`."""
        self.granted_to = APPLICATION_ID
        self.names_the_instance = True
        self.takes_no_posts = False
        self.left = set()
        """These users are in no server."""
        self.threads = []
        """This holds each request for one."""
        self.thread_faults = deque()

    def _routes(self):
        return [
            *super()._routes(),
            web.post("/api/channels/{channel}/messages", self._write),
            web.patch("/api/channels/{channel}/messages/{message}", self._write),
            web.post("/api/channels/{channel}/threads", self._make_thread),
            web.get("/api/guilds/{guild}/members/{user}", self._member),
            web.get("/api/guilds/{guild}", self._describe_guild),
            web.get("/api/channels/{channel}", self._describe_channel),
            web.post("/api/oauth2/token", self._grant),
            web.get("/api/oauth2/@me", self._authorization),
            web.get(
                f"/api/applications/{APPLICATION_ID}/activity-instances/{{id}}", self._instance
            ),
        ]

    async def change_channel(self, guild, *, hidden_from=(), **fields):
        """`hidden_from` holds users' ids, or the server's own for everyone."""
        overwrites = [
            {"id": str(each), "type": int(each != guild), "allow": "0", "deny": str(VIEW_CHANNEL)}
            for each in hidden_from
        ]
        channel = self._guild(guild)["channels"][0]
        changed = channel | {"permission_overwrites": overwrites, **fields}
        await self.tell(guild, "CHANNEL_UPDATE", changed)

    async def _member(self, request):
        user_id = request.match_info["user"]
        if int(user_id) in self.left:
            return loopback.as_json({"code": 10007, "message": "Unknown Member"}, 404)
        user = loopback.user_of(user_id)
        return loopback.as_json({"user": user, "roles": [], "flags": 0})

    async def _describe_guild(self, request):
        return loopback.as_json(self._guild(int(request.match_info["guild"])) | {"channels": []})

    async def _describe_channel(self, request):
        return loopback.as_json(self._guild(int(request.match_info["channel"]) - 1)["channels"][0])

    async def _make_thread(self, request):
        self.threads.append(asked := await request.json())
        if self.thread_faults:
            return loopback.rate_limit(self.thread_faults.popleft().retry_after)
        parent = request.match_info["channel"]
        archiving = {"auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        return loopback.as_json(
            asked
            | {"id": str(self.snowflake()), "parent_id": parent, "owner_id": BOT_USER["id"]}
            | {"message_count": 0, "member_count": 1}
            | {"thread_metadata": {"archived": False, **archiving}}
        )

    def _store(self, interaction, data, *, edits):
        message = super()._store(interaction, data, edits=edits)
        return self.messages.setdefault(message["id"], message)

    async def _write(self, request):
        self.calls["channel"] += 1
        if self.takes_no_posts:
            return loopback.as_json({"code": 0, "message": "Unavailable"}, 503)
        message = self.messages.get(request.match_info.get("message"))
        posting = loopback.Interaction(0, int(request.match_info["channel"]) - 1, message)
        body = await loopback.read_body(request)
        return loopback.as_json(self._store(posting, body, edits=message is not None))

    async def _callback(self, request):
        if (await loopback.read_body(request))["type"] != 12:
            return await super()._callback(request)
        self.interactions[int(request.match_info["id"])].answered.set_result(None)
        launch = {"id": request.match_info["id"], "type": 3, "activity_instance_id": INSTANCE}
        resource = {"type": 12, "activity_instance": {"id": INSTANCE}}
        if not self.names_the_instance:
            launch["activity_instance_id"] = resource["activity_instance"] = None
        self.interactions[int(request.match_info["id"])].acknowledged = True
        return loopback.as_json({"interaction": launch, "resource": resource})

    async def _grant(self, request):
        form = await request.post()
        if not re.match(r"DiscordBot \(http\S+, \S+\)", request.headers["User-Agent"]):
            raise web.HTTPForbidden
        if (form["client_id"], form["client_secret"]) != (str(APPLICATION_ID), CLIENT_SECRET):
            raise web.HTTPUnauthorized
        if form["grant_type"] != "authorization_code" or not form["code"].startswith("code-"):
            raise web.HTTPBadRequest
        return web.json_response({"access_token": form["code"].replace("code", "access")})

    async def _authorization(self, request):
        user_id = request.headers["Authorization"].removeprefix("Bearer access-")
        user = {"id": user_id, "username": f"member{user_id}", "global_name": None}
        return web.json_response({"application": {"id": str(self.granted_to)}, "user": user})

    async def _instance(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            raise web.HTTPUnauthorized
        if request.match_info["id"] != INSTANCE:
            raise web.HTTPNotFound
        place = {"channel_id": str(GUILDS[0] + 1), "guild_id": str(GUILDS[0])}
        return web.json_response({"location": place, "users": [str(each) for each in self.joined]})


class Member(Player):
    """This member of the loopback Discord can ask for the live table."""

    def at(self, table):
        self.table = table
        return self

    async def link(self):
        if "Live table" not in self.controls:  # Its row is full of cards.
            await self.press("More")
        self.offer = await self.press("Live table")
        assert self.offer["components"], self.offer["content"]
        return self.offer["components"][1]["components"][0]["url"]

    async def launch(self):
        await self.link()
        await Member(self.discord, self.user_id).at(self.offer).press("Open in Discord")


@asynccontextmanager
async def live_bot(discord, folder, url=None, **settings):
    """Run the real process with its live table on, and a known deal first in each game's pool."""
    web_env = {name.upper(): str(value) for name, value in web_settings().items()}
    bot = BotProcess(discord, folder, url, **web_env, **settings)
    bot.web_url = web_env["WEB_URL"]
    await stock_pool(bot.url)
    async with bot:
        yield bot
        assert "Traceback" not in bot.log, bot.log
