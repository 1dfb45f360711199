"""A room keeps one process's pages on one game showing that game as it is saved."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from time import monotonic
from typing import NoReturn

from aiohttp import WSCloseCode

from bot.errors import Refusal, StorageUnavailable
from bot.model.game import Game
from bot.model.view import GameFacts
from bot.monitoring.metrics import ERRORS
from bot.services import gate
from bot.services.access import Unanswered
from bot.wiring import Services
from engine.message import _, words_of
from web import server_messages
from web.server_messages import Showing, ballot_of
from web.viewer import MOVED, Viewer

log = logging.getLogger(__name__)

ROLL_CALL_SECONDS = ACCESS_CHECK_SECONDS = 30
TABLE_PAUSE = 0.05
AUDIENCE_PAUSE = 0.25
ACCESS_PAUSE = 1
"""These pauses, in seconds, let a crowd's votes or arrivals go out together."""


class Room:
    def __init__(self, services: Services, game_id: int, now: Callable[[], int]) -> None:
        self.game_id = game_id
        self.viewers: dict[str, Viewer] = {}
        self._services, self._now = services, now
        self._showing: Showing | None = None
        self._audience = server_messages.audience([])
        self._gone: set[str] = set()
        self._changes, self._changes_shown = 1, 0
        self._catching_up = asyncio.Lock()
        self._chores: list[asyncio.Task[NoReturn]] = []
        self._table_due = self._chore(self.catch_up, TABLE_PAUSE)
        self.audience_due = self._chore(self._show_audience, AUDIENCE_PAUSE)
        self._roll_due = self._chore(self._call_roll, AUDIENCE_PAUSE, ROLL_CALL_SECONDS)
        self._access_due = self._chore(self._check_access, ACCESS_PAUSE, ACCESS_CHECK_SECONDS)

    async def join(self, viewer: Viewer) -> None:
        digest = viewer.admitted.digest
        if earlier := self.viewers.get(digest):
            earlier.dismiss(_("This table is open in another window."))
        self.viewers[digest] = viewer
        if self._showing:
            self._show(self._showing, [viewer])
        else:
            await self.catch_up()  # One reading is shown to all who arrive together.
        viewer.send(self._audience)
        self._access_due.set()
        self._roll_due.set()

    def leave(self, viewer: Viewer) -> None:
        digest = viewer.admitted.digest
        if self.viewers.get(digest) is viewer:
            del self.viewers[digest]
            self._gone.add(digest)
            self._roll_due.set()

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)
        with suppress(StorageUnavailable):  # Presence lapses by itself.
            await self._call_roll()

    def close_pages(self, code: int) -> None:
        for viewer in self.viewers.values():
            viewer.close(code)

    def table_changed(self) -> None:
        self._changes += 1
        self._table_due.set()

    async def catch_up(self) -> None:
        """Show every page the saved game, if it has changed."""
        async with self._catching_up:
            if self._changes_shown < (changes := self._changes):
                await self._publish(await self._services.play.load(self.game_id))
                self._changes_shown = changes

    async def play(self, move: Awaitable[Game]) -> None:
        """Show the game that a move returns, which saves loading it again."""
        async with self._catching_up:
            expected = self._changes + 1
            game = await move
            if self._changes == expected:  # Nothing else has changed it meanwhile.
                await self._publish(game)
                self._changes_shown = expected

    async def _call_roll(self) -> None:
        gone, self._gone = self._gone, set()
        await self._services.live.call_roll(self.game_id, set(self.viewers), gone, self._now())

    async def _check_access(self) -> None:
        """Check viewers in turn, to keep within Discord's limits. A long round stops asking."""
        ask_until = monotonic() + ACCESS_CHECK_SECONDS
        for viewer in list(self.viewers.values()):
            if self._showing and not viewer.is_leaving:
                request, may_ask = viewer.admitted.request(self._now()), monotonic() < ask_until
                try:
                    game = self._showing.table.game
                    await self._services.live.check_access(game, request, may_ask=may_ask)
                except Refusal as refusal:
                    viewer.dismiss(words_of(refusal))
                except Unanswered:
                    viewer.close(WSCloseCode.TRY_AGAIN_LATER)

    async def _publish(self, game: Game) -> None:
        live, table = self._services.live, await self._services.tables.view(game, self._now())
        shown = self._showing
        best = shown.best_time if shown and game.is_open else await live.best_time(game)
        is_long_press = shown and _is_one_long_press(shown.table.game, game)
        within = await live.positions_within(game) if is_long_press else ()
        self._showing = Showing(table, best)
        player_first = sorted(
            self.viewers.values(),
            key=lambda viewer: viewer.admitted.holder.user_id != game.player_id,
        )
        self._show(Showing(table, best, within), player_first)

    def _show(self, showing: Showing, viewers: list[Viewer]) -> None:
        """Sight is checked for every frame, since a table can move to another channel."""
        frame_for, now = cache(partial(server_messages.table, showing)), self._now()
        for viewer in viewers:
            if gate.may_see(showing.table.game, viewer.admitted.request(now)):
                user_id = viewer.admitted.holder.user_id
                role, ballot = showing.table.role_of(user_id), ballot_of(showing.table, user_id)
                viewer.send(frame_for(role, ballot, viewer.say))
            else:
                viewer.dismiss(_("This table has moved to where you can't see it."))

    async def _show_audience(self) -> None:
        if self._showing is None:
            return
        now, here = self._now(), list(self.viewers.values())
        sessions = await self._services.live.sessions_at(self.game_id, now)
        game, digests = self._showing.table.game, {session.digest for session in sessions}
        for viewer in here:
            if viewer.admitted.digest not in digests:  # It has ended, or led on to a new game.
                viewer.close(MOVED)
        present = {
            each.holder.user_id: each.holder.name
            for each in sessions
            if each.present_until > now and gate.may_see(game, each.request(now))
        }
        present.pop(game.player_id, None)
        if (audience := server_messages.audience(list(present.values()))) != self._audience:
            self._audience = audience
            for viewer in self.viewers.values():
                viewer.send(audience)

    def _chore(
        self, work: Callable[[], Awaitable[None]], pause: float, at_least_every: float | None = None
    ) -> asyncio.Event:
        """Return an event that has the work done whenever it is set."""
        due = asyncio.Event()

        async def repeat() -> NoReturn:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(at_least_every):
                        await due.wait()
                due.clear()
                try:
                    await work()
                except Refusal as refusal:
                    for viewer in self.viewers.values():
                        viewer.dismiss(words_of(refusal))
                except StorageUnavailable:
                    due.set()
                    await asyncio.sleep(1)
                except Exception:
                    ERRORS.labels("bug").inc()
                    log.exception("Failed to keep a live table up to date.")
                    self.close_pages(WSCloseCode.INTERNAL_ERROR)
                await asyncio.sleep(pause)

        self._chores.append(asyncio.create_task(repeat()))
        return due


def _is_one_long_press(before: GameFacts, after: GameFacts) -> bool:
    is_next = (after.revision, after.depth) == (before.revision + 1, before.depth + 1)
    return is_next and after.moves > before.moves + 1
