"""Keeps each duel's message true, through its games' ends, its deadline and any later strike."""

from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.model.changes import Change, Topic
from bot.model.duels import DuelView
from cogs.common import channel
from cogs.common.background import edit_if_allowed, now
from cogs.duel.screens import duel_screen
from engine.message import Say


class DuelMessages:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot, self._duels = bot, bot.services.duels

    def on_change(self, change: Change) -> None:
        if change.topic == Topic.CONTEST and change.local:
            self.refresh_soon(change.subject)

    async def refresh_unsettled(self) -> None:
        for duel in await self._duels.unsettled():
            if self._bot.serves(duel.guild_id):
                self.refresh_soon(duel.id)

    def refresh_soon(self, contest_id: int) -> None:
        self._bot.outbox.submit(("duel", contest_id), partial(self._refresh, contest_id))

    async def film(self, view: DuelView, say: Say) -> bytes:
        games = await self._duels.games_of(view)
        return await self._bot.services.race_films.side_by_side(games, view.names, say)

    async def _refresh(self, contest_id: int) -> None:
        bot, duels = self._bot, self._duels
        if not await duels.is_duel(contest_id):
            return
        view = await duels.view(contest_id, now())
        duel, is_shown = view.duel, await duels.is_shown(view)
        if duel.message_id and not is_shown:
            edit = partial(edit_if_allowed, bot, duel.guild_id, duel.channel_id, duel.message_id)
            await edit(duel_screen(view))
            allowed = channel.permissions_in(bot, duel.guild_id, duel.channel_id)
            if view.results and allowed and allowed.attach_files:
                with suppress(Refusal):  # The result need not wait for it, and keeps its button.
                    film = await self.film(view, await channel.language_of(bot, duel.guild_id))
                    await edit(duel_screen(view, film))
        if view.is_over or (duel.message_id and not is_shown):
            await duels.note_shown(view, now())
