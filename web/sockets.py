"""This module serves a page's WebSocket, from its first message to its last."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from bot.errors import Refusal, StorageUnavailable
from bot.listening import PATIENCE_SECONDS
from bot.model.clock import SECOND
from bot.model.game import view_of
from bot.model.posts import RESYNC, Change, Topic
from bot.model.request import Pass
from bot.monitoring.metrics import ERRORS
from bot.open_files import MAX_VISITORS
from bot.services import gate
from bot.services.access import Unanswered
from bot.services.limits import Allowance
from bot.text.language import Language, language
from bot.wiring import Services
from engine.message import _, words_of
from web import client_messages, server_messages
from web.room import Room
from web.viewer import BUFFER_BYTES, MOVED, Viewer
from web.visitors import Sent, language_of
from web.words import isolated

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 1024
ORDERS_A_SECOND = 20
HEARTBEAT_SECONDS = 20


class Greeting(Sent):
    session: str
    locale: str = ""
    """The Activity sends the Discord client's. A link's session has the one from chat."""


class _OutOfSight(Refusal):
    """The page may not see this game, but goes on asking, since it may see the next."""


class Sockets:
    def __init__(self, services: Services, now: Callable[[], int], version: str) -> None:
        self._services, self._now, self._version = services, now, version
        self._rooms: dict[int, Room] = {}
        self._orders = Allowance(2 * ORDERS_A_SECOND, 2 * SECOND, _("clicks"))

    def on_change(self, change: Change) -> None:
        if change == RESYNC:
            for each in self._rooms.values():
                each.table_changed()
                each.audience_due.set()
        elif room := self._rooms.get(change.subject):
            if change.topic == Topic.GAME:
                room.table_changed()
            elif change.topic == Topic.AUDIENCE:
                room.audience_due.set()

    async def shut_down(self, _app: web.Application) -> None:
        for room in self._rooms.values():
            room.close_pages(WSCloseCode.SERVICE_RESTART)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS,
            max_msg_size=MAX_MESSAGE_BYTES,
            writer_limit=BUFFER_BYTES,
            compress=False,  # Doing so for each spectator would cost more than making the frame.
            timeout=1,
        )
        await socket.prepare(request)
        say, code = language_of(request), WSCloseCode.POLICY_VIOLATION
        with suppress(TimeoutError, ConnectionError):
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    first = await socket.receive()
                if first.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    greeting = Greeting.read(first.data)
                    admitted = await self._services.live.session(greeting.session, self._now())
                    say = language(greeting.locale or admitted.locale)
                    hello = await self._hello(admitted, say)
                    if request.transport and not request.transport.is_closing():
                        await self._attend(Viewer(socket, request.transport, admitted, say), hello)
            except Refusal as refusal:
                kind = "away" if isinstance(refusal, _OutOfSight) else "goodbye"
                farewell = server_messages.frame(kind, reason=say(words_of(refusal)))
                await socket.send_frame(farewell, WSMsgType.TEXT)
            except StorageUnavailable as error:  # The page comes back, and repeats its last order.
                ERRORS.labels("storage").inc()
                log.error("%s", error)
                code = WSCloseCode.TRY_AGAIN_LATER
            except Unanswered:
                code = WSCloseCode.TRY_AGAIN_LATER
        await socket.close(code=code)
        return socket

    async def _hello(self, admitted: Pass, say: Language) -> bytes:
        """Return a page's first frame, or refuse it."""
        live, asker = self._services.live, admitted.request(self._now())
        game = await self._services.play.load(admitted.game_id)
        is_visitor = asker.user_id != game.player_id
        if is_visitor:  # The player never waits for Discord.
            await live.check_access(game, asker)
        if not gate.may_see(game, asker):
            name = isolated(game.player_name) or _("The player")
            raise _OutOfSight(
                _("{name} is playing out of sight. Stay to see their next public game.", name=name)
            )
        game = await live.admit(game, asker)
        if is_visitor and sum(len(room.viewers) for room in self._rooms.values()) >= MAX_VISITORS:
            raise Refusal(_("Too many people are watching just now. Try again later."))
        preferences, now = await self._services.players.preferences(asker.user_id), self._now()
        view = view_of(game, now)
        return server_messages.hello(view, admitted, say, preferences, self._version, now)

    async def _attend(self, viewer: Viewer, hello: bytes) -> None:
        game_id = viewer.admitted.game_id
        if game_id not in self._rooms:
            self._rooms[game_id] = Room(self._services, game_id, self._now)
        room, writer = self._rooms[game_id], asyncio.create_task(viewer.write())
        try:
            viewer.send(hello)
            await room.join(viewer)
            await self._listen(viewer, room)
        finally:
            writer.cancel()
            room.leave(viewer)
            if not room.viewers and self._rooms.get(game_id) is room:
                await self._rooms.pop(game_id).close()

    async def _listen(self, viewer: Viewer, room: Room) -> None:
        """Take orders in turn. Whoever sends too many is refused, and then left unread a while."""
        async for message in viewer.socket:
            if message.type is WSMsgType.ERROR or viewer.is_leaving:
                continue
            request = viewer.admitted.request(self._now())
            try:
                self._orders.spend(request)
            except Refusal as refusal:
                viewer.send(server_messages.done(words_of(refusal), viewer.say))
                await asyncio.sleep(1 / ORDERS_A_SECOND)
                continue
            if await self._services.live.is_valid(viewer.admitted, request.at):
                await client_messages.answer(self._services, room, viewer, request, message.data)
            else:
                viewer.close(MOVED)  # It is told why as it reconnects.
