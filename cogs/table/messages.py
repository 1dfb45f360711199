"""Keeps each game's one live message showing the game, whoever or whatever changed it.

A change is shown as soon as the feed tells of it. The database also keeps the revision that each
message is known to show, so a regular sweep finds what a kill or an outage left behind.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from cachetools import LRUCache

from bot.errors import Refusal, StorageUnavailable
from bot.gateway.client import SolitaireBot
from bot.gateway.resending import Attempts, Withdrawn, governed_by
from bot.model.changes import RESYNC, Change, Topic
from bot.model.clock import MINUTE, SECOND, time_of
from bot.model.game import Game
from bot.model.kinds import Kind
from bot.model.view import TableView
from bot.text.language import Language
from cogs.common import channel
from cogs.common.background import now, unless_refused
from cogs.common.feature import Feature
from cogs.common.markup import small
from cogs.common.reply import Edit
from cogs.common.screen import Screen
from cogs.table.screen import retired_screen, table_screen
from engine.message import _

TOKEN_LIFE = 14 * MINUTE
"""Of Discord's 15, which leaves time to sign off."""
_EVERY_REVISION = 2**31 - 1
SWEEP_SECONDS = 10
REDRAWS_A_SWEEP = 100
"""So that the backlog of a long outage stays well within Discord's global limit."""
POSTING_TIME = 30 * SECOND
"""For this long after a deal in chat, its own answer may still bring its message."""
LIVE_PAUSE_SECONDS = 5
"""Moves at the live table come too fast for a message to show each one."""
OVERLAP_PAUSE_SECONDS = 0.5
"""A correction sent at once would overlap a quick player's next click, and need one itself."""


class Token(NamedTuple):
    """A way to edit a message that the channel cannot reach, such as a private one."""

    edit: Edit
    message_id: int
    issued_at: int
    say: Language

    @property
    def is_alive(self) -> bool:
        return now() < self.issued_at + TOKEN_LIFE

    async def show(self, bot: SolitaireBot, screen: Screen) -> None:
        await self.edit(**(await screen.draft(self.say, bot.services.renderer)).for_editing())


class Layout(Protocol):
    def __call__(self, table: TableView, *, stale: bool) -> Screen: ...


@dataclass
class PendingRedraw:
    """Counts what happens to a game during some requests, to tell if it needs a redraw after."""

    cancel_queued: Callable[[], bool]
    """Cancels a redraw that is waiting in the outbox. False if there was none."""
    requests: int = 0
    changes: int = 0
    sends: int = 0
    changes_sent: int = 0
    remote_changes: int = 0
    shown: Game | None = None
    """What the last send showed."""

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Wraps sending the game as it stood when the block began."""
        self.sends += 1
        self.changes += self.cancel_queued()
        changes = self.changes
        yield
        self.changes_sent = changes

    def while_latest(self) -> Attempts:
        """An edit that a rate limit holds back is dropped, if a later table goes by meanwhile."""
        before = self.sends, self.remote_changes
        return Attempts(lambda _: (self.sends, self.remote_changes) == before)

    @property
    def is_needed(self) -> bool:
        """Two sends that overlap can land in either order, so they need one too."""
        return self.changes > 0 and (self.sends != 1 or self.changes_sent != self.changes)


class TableMessages(Feature):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot)
        self.layouts: dict[Kind, Layout] = {}
        """A feature registers one here if its kind of game does not look like the usual table."""
        self._pending: dict[int, PendingRedraw] = {}
        self._tokens: LRUCache[int, Token] = LRUCache(1000)
        self._reused: LRUCache[int | None, int] = LRUCache(5000)
        """By message, the game that has taken it over from another."""
        self._played_live: LRUCache[int, None] = LRUCache(5000)
        """Games that were dealt or moved at the live table."""
        self._behind: set[int] = set()
        """Games with a change that no edit has shown yet."""
        self._shown: dict[int, int] = {}
        """Revisions that are saved in batches, so that a click costs no second write."""
        self._started_at = now()

    async def cog_load(self) -> None:
        self.follow(self._on_change)
        self.every(SWEEP_SECONDS, self.sweep)

    async def cog_unload(self) -> None:
        await super().cog_unload()
        with suppress(StorageUnavailable):  # The next start then redraws a few more.
            await self._save_shown()

    async def sweep(self) -> None:
        bot = self.bot
        self._sign_off_expiring()
        await self._save_shown()
        ahead = await bot.services.catch_up.ahead_of_chat()
        ours = {game_id for game_id, guild_id in ahead.items() if bot.serves(guild_id)}
        due = (ours - self._shown.keys() | self._behind) - self._pending.keys()
        waiting = [game_id for game_id in due if not bot.outbox.is_busy(("table", game_id))]
        for game_id in sorted(waiting, reverse=True)[:REDRAWS_A_SWEEP]:
            self._follow(game_id, 0)

    async def screen(self, game: Game, at: int, *, stale: bool = False) -> Screen:
        table = await self.bot.services.tables.view(game, at)
        return self.layouts.get(game.kind, table_screen)(table, stale=stale)

    @contextmanager
    def holding_redraws(self, game_id: int) -> Iterator[PendingRedraw]:
        """Changes made meanwhile wait, since the block's own answer will probably show them."""
        cancel_queued = partial(self.bot.outbox.withdraw, ("table", game_id))
        pending = self._pending.setdefault(game_id, PendingRedraw(cancel_queued))
        pending.requests += 1
        try:
            yield pending
        finally:
            pending.requests -= 1
            if not pending.requests:
                del self._pending[game_id]
                if pending.is_needed:
                    self._follow(game_id, OVERLAP_PAUSE_SECONDS if pending.sends > 1 else None)
                elif pending.shown:
                    self._behind.discard(game_id)
                    if not pending.shown.private:
                        self._shown[game_id] = pending.shown.revision

    def keep_token(self, game_id: int, token: Token) -> None:
        self._tokens[game_id] = token

    def reuse(self, message_id: int | None, game_id: int) -> None:
        self._reused[message_id] = game_id

    def successor_of(self, game_id: int, message_id: int | None) -> int | None:
        """The game that has taken a message over from this one, if any has."""
        successor = self._reused.get(message_id)
        return None if successor == game_id else successor

    def can_reach(self, game: Game) -> bool:
        return self._token_for(game) is not None or self.in_open_channel(game)

    def in_open_channel(self, game: Game) -> bool:
        if not (game.message_id and game.shown_in):
            return False
        if not self.bot.serves(game.shown_in):
            return True  # Only another process's shard could tell.
        allowed = channel.permissions_in(self.bot, game.shown_in, game.channel_id)
        return allowed is not None and allowed.view_channel

    def retire(self, game: Game) -> None:
        """The game has a new message, so the one that it names here gives up its controls."""
        screen = retired_screen(game.id)
        show = partial(self._show, game, self._token_for(game), screen)
        self.bot.outbox.submit(("retire", game.message_id), show)

    def _on_change(self, change: Change) -> None:
        game_id = change.subject
        if change == RESYNC:  # The sweep finds the public games by itself.
            self._behind.update(each for each, token in self._tokens.items() if token.is_alive)
        elif change.topic == Topic.DEALT_LIVE:
            # Every process tries, since only the one with the server's shard knows the channel.
            self._played_live[game_id] = None
            self._follow(game_id, 0)
        elif change.topic == Topic.GAME:
            if pending := self._pending.get(game_id):
                pending.changes += 1
                pending.remote_changes += not change.local
            elif change.local or game_id in self._tokens:
                self._follow(game_id)

    def _follow(self, game_id: int, pause: float | None = None) -> None:
        if pause is None:
            pause = LIVE_PAUSE_SECONDS if game_id in self._played_live else 0
        self._behind.add(game_id)
        self._shown.pop(game_id, None)  # Saving it now would say that this change is shown too.
        self.bot.outbox.submit(("table", game_id), partial(self._redraw, game_id), after=pause)

    async def _redraw(self, game_id: int) -> None:
        with self.holding_redraws(game_id) as pending, pending.sending():
            unless_overtaken = governed_by(pending.while_latest())
            try:
                game = await self.bot.services.play.load(game_id)
            except Refusal:  # It has been deleted, or is damaged.
                self._behind.discard(game_id)
                self._shown[game_id] = _EVERY_REVISION
                return
            with suppress(Withdrawn), unless_overtaken:
                if await self._bring_up_to_date(game):
                    pending.shown = game

    async def _bring_up_to_date(self, game: Game) -> bool:
        """False if that is left for later. What Discord refuses for good is not tried again."""
        if game.live:
            self._played_live[game.id] = None
        with unless_refused():
            if self.can_reach(game):
                await self._show(game, self._token_for(game), await self.screen(game, now()))
            elif await self.bot.services.catch_up.lacks_its_message(game):
                return await self._post(game)
        return True

    async def _post(self, game: Game) -> bool:
        """For a game that was dealt at the live table, or whose deal's answer was lost."""
        bot, guild_id, channel_id = self.bot, game.shown_in or game.guild_id or 0, game.channel_id
        is_being_answered = time_of(game.id) >= max(self._started_at, now() - POSTING_TIME)
        if not bot.serves(guild_id) or (is_being_answered and game.id not in self._played_live):
            self._behind.discard(game.id)  # The sweep of its own process comes back to it.
            return False
        allowed = channel.permissions_in(bot, guild_id, channel_id)
        if allowed and allowed.view_channel:
            screen = await self.screen(game, now())
            message_id = await channel.post(bot, guild_id, channel_id, screen, nonce=game.id)
            await bot.services.tables.note_message(game, channel_id, message_id, guild_id)
        return True

    async def _save_shown(self) -> None:
        if saving := dict(self._shown):
            await self.bot.services.catch_up.note_shown(saving)
            self._shown = dict(self._shown.items() - saving.items())

    def _sign_off_expiring(self) -> None:
        """A message that can follow the live table no longer says so, and shows no stale cards."""
        for game_id, token in list(self._tokens.items()):
            if not token.is_alive:
                del self._tokens[game_id]
                if game_id in self._played_live:
                    sign_off = partial(self._sign_off, game_id, token)
                    self.bot.outbox.submit(("sign off", game_id), sign_off)

    async def _sign_off(self, game_id: int, token: Token) -> None:
        game = await self.bot.services.play.load(game_id)
        has_left_chat = game.is_open and game.updated_at > token.issued_at
        if has_left_chat and game.message_id == token.message_id and not self.can_reach(game):
            words = small(_("This game goes on at the live table."))
            screen = retired_screen(game.id)._replace(heading=words)
            await token.show(self.bot, screen)

    async def _show(self, game: Game, token: Token | None, screen: Screen) -> None:
        if game.shown_in and game.message_id and self.in_open_channel(game):
            await channel.edit(self.bot, game.shown_in, game.channel_id, game.message_id, screen)
        elif token:
            await token.show(self.bot, screen)

    def _token_for(self, game: Game) -> Token | None:
        token = self._tokens.get(game.id)
        return token if token and token.message_id == game.message_id and token.is_alive else None
