"""Gives a public game that was dealt at the live table its message in the channel."""

from functools import partial

from bot.model.changes import Change, Topic
from cogs.kit import channel
from cogs.screens.table import table_screen
from cogs.tasks.listener import Listener
from cogs.tasks.routine import now
from cogs.tasks.table_messages import TableMessages


class LiveDeals(Listener):
    def _on_change(self, change: Change) -> None:
        """Every process hears, since only the one with the server's shard knows the channel."""
        if change.topic == Topic.DEALT_LIVE:
            self._bot.outbox.submit(("deal", change.subject), partial(self._post, change.subject))

    async def _post(self, game_id: int) -> None:
        bot, services = self._bot, self._bot.services
        with TableMessages.of(bot).visiting(game_id) as canvas, canvas.painting():
            game = await services.play.load(game_id)
            guild_id, channel_id = game.shown_in, game.channel_id
            allowed = channel.permissions_in(bot, guild_id, channel_id)
            if guild_id and allowed and allowed.view_channel and not game.message_id:
                screen = table_screen(await services.tables.view(game, now()))
                message_id = await channel.post(bot, guild_id, channel_id, screen, nonce=game_id)
                await services.tables.note_message(game, channel_id, message_id, guild_id)
