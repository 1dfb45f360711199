"""Keeps each game's one live message showing the game, whoever or whatever changed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from cachetools import LRUCache

from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.model.kinds import Kind
from bot.model.view import TableView
from bot.text.language import Language
from cogs.common import channel
from cogs.common.background import now
from cogs.common.feature import Feature
from cogs.common.reply import Edit
from cogs.common.screen import Screen
from cogs.table.screen import retired_screen, table_screen

TOKEN_LIFE = 14 * MINUTE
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

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Wraps sending the game as it stood when the block began."""
        self.sends += 1
        self.changes += self.cancel_queued()
        changes = self.changes
        yield
        self.changes_sent = changes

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

    async def cog_load(self) -> None:
        self.follow(self._on_change)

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
                    self._follow(game_id, OVERLAP_PAUSE_SECONDS if pending.sends > 1 else 0)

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
        if change.topic == Topic.DEALT_LIVE:
            # Every process tries, since only the one with the server's shard knows the channel.
            self.bot.outbox.submit(("deal", game_id), partial(self._post, game_id))
        elif change.topic == Topic.GAME:
            if pending := self._pending.get(game_id):
                pending.changes += 1
            elif change.local or game_id in self._tokens:
                self._follow(game_id)

    def _follow(self, game_id: int, pause: float = 0) -> None:
        pause = LIVE_PAUSE_SECONDS if game_id in self._played_live else pause
        self.bot.outbox.submit(("table", game_id), partial(self._redraw, game_id), after=pause)

    async def _post(self, game_id: int) -> None:
        """Give a public game that was dealt at the live table its message in the channel."""
        bot, services = self.bot, self.bot.services
        with self.holding_redraws(game_id) as pending, pending.sending():
            game = await services.play.load(game_id)
            guild_id, channel_id = game.shown_in, game.channel_id
            allowed = channel.permissions_in(bot, guild_id, channel_id)
            if guild_id and allowed and allowed.view_channel and not game.message_id:
                screen = await self.screen(game, now())
                message_id = await channel.post(bot, guild_id, channel_id, screen, nonce=game_id)
                await services.tables.note_message(game, channel_id, message_id, guild_id)

    async def _redraw(self, game_id: int) -> None:
        with self.holding_redraws(game_id) as pending, pending.sending():
            game = await self.bot.services.play.load(game_id)
            if game.live:
                self._played_live[game_id] = None
            if self.can_reach(game):
                await self._show(game, self._token_for(game), await self.screen(game, now()))

    async def _show(self, game: Game, token: Token | None, screen: Screen) -> None:
        if game.shown_in and game.message_id and self.in_open_channel(game):
            await channel.edit(self.bot, game.shown_in, game.channel_id, game.message_id, screen)
        elif token:
            await token.show(self.bot, screen)

    def _token_for(self, game: Game) -> Token | None:
        token = self._tokens.get(game.id)
        return token if token and token.message_id == game.message_id and token.is_alive else None
