"""Closes each round when its time is up, and gives a finished game its replay."""

from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from bot.model.clock import SECOND
from bot.model.request import Request
from cogs.common import channel
from cogs.common.background import edit_if_allowed, now
from cogs.crowd.screens import crowd_screen

LOOK_AHEAD_SECONDS = 5
"""Shorter than a round, so that each is seen before it is due, after a restart too."""
FILM_BYTES = 4 * 2**20
FILM_AFTER_SECONDS = 2
"""The redraw that shows the result goes first."""


class Rounds:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot, self._crowds = bot, bot.services.crowds

    async def schedule_due(self) -> None:
        at = now()
        for game_id, guild_id, deadline in await self._crowds.rounds_due_by(
            at + LOOK_AHEAD_SECONDS * SECOND
        ):
            if self._bot.serves(guild_id):
                wait = max(0, deadline + 1 - at) / SECOND
                self._bot.outbox.submit(
                    ("round", game_id), partial(self._close, game_id), after=wait
                )

    def on_change(self, change: Change) -> None:
        if change.topic == Topic.CROWD_ENDED and change.local:
            wrap_up = partial(self._wrap_up, change.subject)
            self._bot.outbox.submit(change, wrap_up, after=FILM_AFTER_SECONDS)

    async def _close(self, game_id: int) -> None:
        await self._crowds.close_round(game_id, now())

    async def _wrap_up(self, game_id: int) -> None:
        """If the film fails, or a later redraw drops it, the table still has its Replay button."""
        bot, services = self._bot, self._bot.services
        game = await services.play.load(game_id)
        await services.day_posts.outdate(game.guild_id or 0)  # Its link to this game goes.
        allowed = channel.permissions_in(bot, game.guild_id, game.channel_id)
        if not (
            game.guild_id and game.message_id and game.moves and allowed and allowed.attach_files
        ):
            return
        # The game stands in for an asker, so that no member's allowance is spent.
        asker = Request(0, game.id, game.guild_id, game.channel_id, now())
        with suppress(Refusal):
            say = await channel.language_of(bot, game.guild_id)
            film = await services.reviews.film(game, asker, FILM_BYTES, say)
            screen = crowd_screen(await services.tables.view(game, now()), stale=False, film=film)
            await edit_if_allowed(bot, game.guild_id, game.channel_id, game.message_id, screen)
