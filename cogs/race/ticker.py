"""Keeps races' messages up to date. Moves know nothing of it, so it cannot delay one."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

import discord

from bot.errors import Refusal
from bot.gateway.client import SolitaireBot
from bot.model.clock import MINUTE, time_of
from bot.model.contests import RaceState, Stage
from cogs.common import channel
from cogs.common.background import now, unless_refused
from cogs.common.reply import UNKNOWN_MESSAGE
from cogs.common.screen import Screen
from cogs.race.screens import race_screen

TICK_SECONDS = 5
"""However many moves are made, a race's message is edited once a tick at most."""
REPOST_FOR = 15 * MINUTE
"""After a race's end. An old result that someone has deleted stays deleted."""
MOVE_AFTER = 55 * MINUTE
"""Discord allows few edits of a message that is over an hour old, so a scoreboard is replaced."""


class RaceTicker:
    def __init__(self, bot: SolitaireBot) -> None:
        self.bot = bot
        self._races = bot.services.races
        self._shown: dict[int, Hashable] = {}
        self._filming = asyncio.Lock()

    def screen_of(self, state: RaceState, film: bytes | None = None) -> Screen:
        offers_live = bool(self.bot.settings.web_url)
        return race_screen(state.view(now()), offers_live=offers_live, film=film)

    def note_shown(self, state: RaceState) -> None:
        """Only a lobby is noted: a late edit of it may cover the scoreboard, which a tick mends."""
        if state.race.stage is Stage.LOBBY:
            self._shown[state.race.id] = _progress(state)

    async def tick(self) -> None:
        races = [race for race in await self._races.unsettled() if self.bot.serves(race.guild_id)]
        self._shown = {race.id: self._shown.get(race.id) for race in races}
        for race in races:
            if not self.bot.outbox.is_busy(key := ("race", race.id)):
                self.bot.outbox.submit(key, partial(self._refresh, race.id))

    async def _refresh(self, race_id: int) -> None:
        state = await self._races.check(race_id, now())
        if _progress(state) != self._shown.get(race_id):
            with unless_refused():
                state = await self._show(state)
            self._shown[race_id] = _progress(state)
        if state.race.stage is Stage.OVER:
            if self._filming.locked():
                return  # Waiting would hold one of the outbox's few slots. A later tick retries.
            async with self._filming:
                await self._add_film(state)
        if state.race.stage in (Stage.OVER, Stage.CANCELLED):
            await self._settle(state)

    async def _show(self, state: RaceState) -> RaceState:
        """A deleted message comes back while there is a race to follow."""
        race, screen = state.race, self.screen_of(state)
        if race.message_id and race.stage is Stage.RUNNING and _is_old(race.message_id):
            with suppress(discord.Forbidden):
                moved = await self._post(state, screen)
                with suppress(discord.HTTPException):
                    await channel.delete(self.bot, race.channel_id, race.message_id)
                return moved
        if race.message_id:
            try:
                await channel.edit(
                    self.bot, race.guild_id, race.channel_id, race.message_id, screen
                )
                return state
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        if race.started_at is None or now() > race.deadline + REPOST_FOR:
            return state
        return await self._post(state, screen)

    async def _post(self, state: RaceState, screen: Screen) -> RaceState:
        race = state.race
        nonce = race.message_id or race.id
        posted = await channel.post(self.bot, race.guild_id, race.channel_id, screen, nonce=nonce)
        await self._races.note_message(race.id, posted)
        return state._replace(race=race._replace(message_id=posted))

    async def _add_film(self, state: RaceState) -> None:
        """After the results, which need not wait for it. If it fails they keep their button."""
        race, bot = state.race, self.bot
        allowed = channel.permissions_in(bot, race.guild_id, race.channel_id)
        if race.message_id and allowed and allowed.attach_files:
            with suppress(Refusal), unless_refused():
                say = await channel.language_of(bot, race.guild_id)
                screen = self.screen_of(state, await bot.services.race_films.of_race(state, say))
                await channel.edit(bot, race.guild_id, race.channel_id, race.message_id, screen)

    async def _settle(self, shown: RaceState) -> None:
        """Unless a result was struck or deleted while it was being shown."""
        race_id = shown.race.id
        if shown.race.gun_id:  # It names the racers, and nothing else keeps it true.
            with unless_refused():
                await channel.delete(self.bot, shown.race.channel_id, shown.race.gun_id)
        if _progress(await self._races.check(race_id, now())) == _progress(shown):
            await self._races.settle(race_id)
            self._shown.pop(race_id, None)


def _is_old(message_id: int) -> bool:
    return now() - time_of(message_id) > MOVE_AFTER


def _progress(state: RaceState) -> Hashable:
    race, is_running = state.race, state.race.stage is Stage.RUNNING
    games = (
        (game.id, game.struck, game.departed, is_running and game.revision) for game in state.games
    )
    return race.stage, race.allows_live, *state.racers, *games
