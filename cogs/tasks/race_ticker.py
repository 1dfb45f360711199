"""Keeps races' messages up to date. Moves know nothing of it, so it cannot delay one."""

from collections.abc import Hashable
from functools import partial

import discord

from bot.client import SolitaireBot
from bot.model.contests import RaceState, Stage
from bot.outbox import is_final, note_failure
from cogs.kit import channel
from cogs.kit.reply import UNKNOWN_MESSAGE
from cogs.screens.contests import race_screen
from cogs.tasks.routine import Routine, now

TICK_SECONDS = 5
"""However many moves are made, a race's message is edited once a tick at most."""


class RaceTicker(Routine):
    def __init__(self, bot: SolitaireBot) -> None:
        super().__init__(bot, TICK_SECONDS)
        self._races = bot.services.races
        self._shown: dict[int, Hashable] = {}

    async def work(self) -> None:
        races = [race for race in await self._races.unsettled() if self.bot.serves(race.guild_id)]
        self._shown = {race.id: self._shown.get(race.id) for race in races}
        for race in races:
            self.bot.outbox.submit(("race", race.id), partial(self._refresh, race.id))

    async def _refresh(self, race_id: int) -> None:
        state = await self._races.check(race_id, now())
        stage = state.race.stage
        progress = (stage, *((game.id, game.revision) for game in state.games))
        if stage is Stage.LOBBY or progress == self._shown.get(race_id):
            return  # A lobby's own buttons keep it up to date.
        try:
            await self._show(state)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            note_failure(error)
        if stage in (Stage.OVER, Stage.CANCELLED):
            await self._races.settle(race_id)
        self._shown[race_id] = progress

    async def _show(self, state: RaceState) -> None:
        race, screen = state.race, race_screen(state.view(now()))
        where = self.bot, race.guild_id, race.channel_id
        if race.message_id:
            try:
                return await channel.edit(*where, race.message_id, screen)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        if race.stage is not Stage.CANCELLED:
            posted = await channel.post(*where, screen, nonce=race.message_id or race.id)
            await self._races.note_message(race.id, posted)
        return None
