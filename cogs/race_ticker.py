"""Keeps races' messages up to date. Moves know nothing of it, so it cannot delay one."""

import asyncio
from collections.abc import Hashable

import discord

from bot.client import SolitaireBot
from bot.services.races import Field
from bot.storage.races import Race, Stage
from cogs.kit import channel
from cogs.kit.reply import UNKNOWN_MESSAGE, note_failure
from cogs.kit.routine import Routine, now, surviving
from cogs.screens.contests import race_screen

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
        await asyncio.gather(*map(self._refresh, races))

    async def _refresh(self, race: Race) -> None:
        with surviving():
            async with self.bot.traffic.turn(race.id):
                field = await self._races.check(race.id, now())
                state = (field.race.stage, *((game.id, game.revision) for game in field.games))
                if field.race.stage is Stage.LOBBY or state == self._shown[race.id]:
                    return  # A lobby's own buttons keep it up to date.
                try:
                    await self._show(field)
                except (discord.Forbidden, discord.NotFound) as error:
                    # Trying again would not help, and Discord counts the tries.
                    note_failure(error)
                if field.race.stage in (Stage.OVER, Stage.CANCELLED):
                    await self._races.settle(race.id)
                self._shown[race.id] = state

    async def _show(self, field: Field) -> None:
        race, moment = field.race, now()
        screen = await self.bot.services.studio.off_loop(lambda: race_screen(field, moment))
        if race.message_id:
            try:
                return await channel.edit(
                    self.bot, race.channel_id, race.message_id, screen, seconds=TICK_SECONDS - 1
                )
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        if race.stage is not Stage.CANCELLED:
            posted = await channel.post(
                self.bot, race.channel_id, screen, nonce=race.message_id or race.id
            )
            await self._races.note_message(race.id, posted)
        return None


async def setup(bot: SolitaireBot) -> None:
    await bot.add_cog(RaceTicker(bot))
