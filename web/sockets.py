"""This module serves a page's WebSocket, from its first message to its last."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import WSCloseCode, WSMsgType, web

from bot.errors import Refusal, StorageUnavailable
from bot.model.changes import RESYNC, Change, Topic
from bot.model.clock import SECOND
from bot.model.game import Game
from bot.model.passes import Pass
from bot.model.request import Ref
from bot.model.view import view_of
from bot.monitoring.metrics import ERRORS
from bot.open_files import MAX_VISITORS
from bot.services import gate
from bot.services.access import Unanswered
from bot.services.limits import Allowance
from bot.text.language import Language, language
from bot.wiring import Services
from engine.message import _, words_of
from web import client_messages, idle, server_messages
from web.room import Room
from web.viewer import MOVED, Viewer
from web.visitors import language_of
from web.words import isolated

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 1024
ORDERS_A_SECOND = 20
HEARTBEAT_SECONDS = 20


class Greeting(client_messages.Sent):
    session: str
    locale: str = ""
    """The Activity sends the Discord client's. A link's session has the one from chat."""


class Sockets:
    def __init__(self, services: Services, now: Callable[[], int], version: str) -> None:
        self._services, self._now, self._version = services, now, version
        self._rooms: dict[int, Room] = {}
        self._orders = Allowance(2 * ORDERS_A_SECOND, 2 * SECOND, _("clicks"))

    def on_change(self, change: Change) -> None:
        if change == RESYNC:
            for each in self._rooms.values():
                each.table_changed()
                each.audience_changed()
        elif room := self._rooms.get(change.subject):
            if change.topic == Topic.GAME:
                room.table_changed()
            elif change.topic == Topic.AUDIENCE:
                room.audience_changed()

    async def shut_down(self, _app: web.Application) -> None:
        for room in self._rooms.values():
            for viewer in room.viewers.values():
                viewer.close(WSCloseCode.SERVICE_RESTART)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        # Compressing a frame again for each spectator would cost more than making it did.
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=1
        )
        await socket.prepare(request)
        try:
            await self._attend(request, socket)
        except StorageUnavailable as error:  # The page comes back, and repeats its last order.
            ERRORS.labels("storage").inc()
            log.error("%s", error)
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        except Unanswered:
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        except (TimeoutError, ConnectionError):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        return socket

    async def _attend(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        say = language_of(request)
        try:
            async with asyncio.timeout(idle.PATIENCE_SECONDS):
                first = await socket.receive()
            if first.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return None
            greeting = client_messages.parsed(Greeting.model_validate_json, first.data)
            admitted = await self._services.live.session(greeting.session, self._now())
            say = language(greeting.locale or admitted.locale)
            game = await self._services.play.load(admitted.game_id)
            asker = admitted.request(self._now())
            if asker.user_id != game.player_id:  # The player never waits for Discord.
                await self._services.live.check_access(game, asker)
            if not gate.may_see(game, asker):
                return await _turn_away(socket, server_messages.away(say(await self._away(game))))
            hello = await self._hello(admitted, say)
            if request.transport is None or request.transport.is_closing():
                return None
            viewer = Viewer(socket, request.transport, admitted, say)
            viewer.send(hello)
            async with self._seated(viewer) as room:
                await self._listen(socket, viewer, room)
        except Refusal as refusal:
            await _turn_away(socket, server_messages.goodbye(say(words_of(refusal))))

    async def _away(self, game: Game) -> str:
        name = isolated(await self._services.live.player_name(game)) or _("The player")
        return _("{name} is playing out of sight. Stay to see their next public game.", name=name)

    async def _hello(self, admitted: Pass, say: Language) -> bytes:
        services, now = self._services, self._now()
        game = await services.live.admit(Ref(admitted.game_id), admitted.request(now))
        crowd = sum(len(room.viewers) for room in self._rooms.values())
        if crowd >= MAX_VISITORS and admitted.user_id != game.player_id:
            raise Refusal(_("Too many people are watching just now. Try again later."))
        preferences = await services.players.settings(admitted.user_id)
        in_a_server = admitted.guild_id is not None
        return server_messages.hello(
            view_of(game, now), say, preferences, self._version, now, in_a_server=in_a_server
        )

    @asynccontextmanager
    async def _seated(self, viewer: Viewer) -> AsyncIterator[Room]:
        game_id = viewer.admitted.game_id
        if game_id not in self._rooms:
            self._rooms[game_id] = Room(self._services, game_id, self._now)
        room, writer = self._rooms[game_id], asyncio.create_task(viewer.write())
        try:
            await room.join(viewer)
            yield room
        finally:
            writer.cancel()
            room.leave(viewer)
            if not room.viewers and self._rooms.get(game_id) is room:
                await self._rooms.pop(game_id).close()

    async def _listen(self, socket: web.WebSocketResponse, viewer: Viewer, room: Room) -> None:
        """Take orders in turn. Whoever sends too many is refused, and then left unread a while."""
        async for message in socket:
            if message.type is WSMsgType.ERROR or viewer.is_leaving:
                continue
            request = viewer.admitted.request(self._now())
            try:
                self._orders.spend(request.user_id, request.at)
            except Refusal as refusal:
                viewer.send(server_messages.refused(words_of(refusal), viewer.say))
                await asyncio.sleep(1 / ORDERS_A_SECOND)
                continue
            if await self._services.live.is_valid(viewer.admitted, request.at):
                await client_messages.answer(self._services, room, viewer, request, message.data)
            else:
                viewer.close(MOVED)  # It is told why as it reconnects.


async def _turn_away(socket: web.WebSocketResponse, frame: bytes) -> None:
    await socket.send_frame(frame, WSMsgType.TEXT)
    await socket.close(code=WSCloseCode.POLICY_VIOLATION)
