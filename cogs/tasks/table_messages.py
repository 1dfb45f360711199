"""Keeps each game's one live message showing the game, whoever or whatever changed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from bot.model.clock import MINUTE
from bot.model.game import Game
from bot.text.language import Language
from cogs.kit import channel
from cogs.kit.screen import Screen
from cogs.screens.table import retired_screen, table_screen
from cogs.tasks.listener import Listener
from cogs.tasks.routine import now

TOKEN_LIFE = 14 * MINUTE
LIVE_PAUSE_SECONDS = 5
"""Moves at the live table come too fast for a message to show each one."""
OVERLAP_PAUSE_SECONDS = 0.5
"""A correction sent at once would overlap a quick player's next click, and need one itself."""


class Token(NamedTuple):
    """A way to edit a message that the channel cannot reach, such as a private one."""

    secret: str
    message_id: int
    is_follow_up: bool
    issued_at: int
    say: Language


@dataclass
class Canvas:
    """A game's message while requests that may redraw it are under way."""

    take_over: Callable[[], bool]
    """Cancels a redraw that was put off, whose change a paint will now show. False if none was."""
    visitors: int = 0
    changes: int = 0
    paints: int = 0
    changes_shown: int = 0

    @contextmanager
    def painting(self) -> Iterator[None]:
        """Wraps sending the game as it stood when the block began."""
        self.paints += 1
        self.changes += self.take_over()
        changes = self.changes
        yield
        self.changes_shown = changes

    @property
    def may_be_behind(self) -> bool:
        """Two paints that overlap can land in either order."""
        return self.changes > 0 and (self.paints != 1 or self.changes_shown != self.changes)


class TableMessages(Listener):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot)
        self._canvases: dict[int, Canvas] = {}
        self._tokens: LRUCache[int, Token] = LRUCache(5000)
        self._reused: LRUCache[int | None, int] = LRUCache(5000)
        """By message, the game that has taken it over from another."""
        self._played_live: LRUCache[int, None] = LRUCache(5000)

    @contextmanager
    def visiting(self, game_id: int) -> Iterator[Canvas]:
        """Changes made meanwhile wait, since the block's own answer will probably show them."""
        take_over = partial(self._bot.outbox.withdraw, ("table", game_id))
        canvas = self._canvases.setdefault(game_id, Canvas(take_over))
        canvas.visitors += 1
        try:
            yield canvas
        finally:
            canvas.visitors -= 1
            if not canvas.visitors:
                del self._canvases[game_id]
                if canvas.may_be_behind:
                    self._follow(game_id, OVERLAP_PAUSE_SECONDS if canvas.paints > 1 else 0)

    def keep_token(self, game_id: int, token: Token) -> None:
        self._tokens[game_id] = token

    def reuse(self, message_id: int | None, game_id: int) -> None:
        self._reused[message_id] = game_id

    def has_left(self, game_id: int, message_id: int | None) -> bool:
        """Whether a press that was already on its way finds another game in its message."""
        return self._reused.get(message_id, game_id) != game_id

    def can_reach(self, game: Game) -> bool:
        return self._token_for(game) is not None or self.in_open_channel(game)

    def in_open_channel(self, game: Game) -> bool:
        if not (game.message_id and game.shown_in):
            return False
        if not self._bot.serves(game.shown_in):
            return True  # Only another process's shard could tell.
        allowed = channel.permissions_in(self._bot, game.shown_in, game.channel_id)
        return allowed is not None and allowed.view_channel

    def retire(self, game: Game) -> None:
        """The game has a new message, so the one that it names here gives up its controls."""
        screen = retired_screen(game.id, game.player_id)
        show = partial(self._show, game, self._token_for(game), screen)
        self._bot.outbox.submit(("retire", game.message_id), show)

    def _on_change(self, change: Change) -> None:
        if change.topic != Topic.GAME:
            return
        if canvas := self._canvases.get(change.subject):
            canvas.changes += 1
        elif change.local or change.subject in self._tokens:
            self._follow(change.subject)

    def _follow(self, game_id: int, pause: float = 0) -> None:
        pause = LIVE_PAUSE_SECONDS if game_id in self._played_live else pause
        self._bot.outbox.submit(("table", game_id), partial(self._redraw, game_id), after=pause)

    async def _redraw(self, game_id: int) -> None:
        services = self._bot.services
        with self.visiting(game_id) as canvas, canvas.painting():
            game = await services.play.load(game_id)
            if game.live:
                self._played_live[game_id] = None
            if self.can_reach(game):
                screen = table_screen(await services.tables.view(game, now()))
                await self._show(game, self._token_for(game), screen)

    async def _show(self, game: Game, token: Token | None, screen: Screen) -> None:
        bot = self._bot
        if game.shown_in and game.message_id and self.in_open_channel(game):
            await channel.edit(bot, game.shown_in, game.channel_id, game.message_id, screen)
        elif token:
            draft = await screen.draft(token.say, bot.services.renderer)
            by_id = token.message_id if token.is_follow_up else None
            await bot.wire.edit_response(token.secret, draft, by_id)

    def _token_for(self, game: Game) -> Token | None:
        token = self._tokens.get(game.id)
        if token and token.message_id == game.message_id and now() < token.issued_at + TOKEN_LIFE:
            return token
        return None
