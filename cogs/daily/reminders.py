"""Answers **Remind me**, and sends the DMs that it asks for."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord
from cachetools import TTLCache

from bot.contests.daily.reminders.model import Reminder
from bot.gateway.clock import now
from bot.gateway.failures import NETWORK_FAILURES, run_logged
from bot.gateway.limiter import Urgency
from bot.model.clock import MINUTE, SECOND
from bot.text.language import language
from cogs.common.controls import Action
from cogs.common.feature import Feature, handles
from cogs.common.press import Press
from cogs.common.screen import Screen
from cogs.daily.announcements import ROUND_SECONDS
from cogs.daily.reminder_screens import (
    HOURS,
    SET_HOUR,
    STOP,
    nudge_screen,
    reminder_screen,
    stopped_screen,
)

RETRY_AFTER = 2 * MINUTE
_UNKNOWN_CHANNEL, _OPENING_TOO_FAST = 10003, 40003
_TAKES_NO_DMS = (10013, 50007, 50278)
"""The user is unknown, refuses DMs, or shares no server with the bot. Any other fault may pass."""
_DIRECT_MESSAGES = 0
"""They share one lane of the limiter, since Discord is wary of a bot that opens many at once."""


class ReminderCog(Feature):
    async def cog_load(self) -> None:
        self._reminders = self.services.reminders
        self._paused_until = 0
        self._failed: TTLCache[tuple[int, int], bool] = TTLCache(10_000, RETRY_AFTER, timer=now)
        self.every(ROUND_SECONDS, self.send_due)

    @handles(Action.REMINDER)
    async def choose(self, press: Press) -> None:
        reminders, request = self._reminders, press.request
        if press.argument == STOP:
            await reminders.stop(request.user_id, press.subject)
            screen = stopped_screen()
        else:
            if press.argument == SET_HOUR:
                hour = press.picked(HOURS.__getitem__)
                await reminders.start(request, hour, press.interaction.locale.value)
            zone = (await press.server()).timetable.zone
            time_there = datetime.fromtimestamp(request.at // SECOND, ZoneInfo(zone))
            screen = reminder_screen(await reminders.of(request), zone, f"{time_there:%H:%M}")
        await (press.show_privately(screen) if press.argument else press.send(screen, private=True))

    async def send_due(self) -> None:
        for due in await self._reminders.due(now()):
            if now() < self._paused_until:
                return
            if self.bot.serves(due.guild_id) and (due.user_id, due.guild_id) not in self._failed:
                await run_logged(partial(self._send, due))

    async def _send(self, due: Reminder) -> None:
        guild = self.bot.get_guild(due.guild_id)
        if not ((nudge := await self._reminders.take(due, now())) and guild):
            return
        try:
            await self._deliver(due, nudge_screen(nudge, guild.id, guild.name or ""))
        except NETWORK_FAILURES as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            if code in _TAKES_NO_DMS:
                await self._reminders.stop(due.user_id, due.guild_id)
                return
            if code == _OPENING_TOO_FAST:
                self._paused_until = now() + RETRY_AFTER
            elif code == _UNKNOWN_CHANNEL:
                await self._reminders.set_inbox(due.user_id, None)
            self._failed[due.user_id, due.guild_id] = True
            await self._reminders.put_back(due)
            raise

    async def _deliver(self, due: Reminder, screen: Screen) -> None:
        bot, inbox_id = self.bot, due.inbox_id
        if inbox_id is None:
            async with bot.limiter.turn(_DIRECT_MESSAGES, Urgency.DUE):
                inbox_id = (await bot.create_dm(discord.Object(due.user_id))).id
            await self._reminders.set_inbox(due.user_id, inbox_id)
        draft = await screen.draft(language(due.locale), None)
        nonce = f"{due.guild_id:x}{due.due_at // MINUTE:x}"  # Discord then drops a second copy.
        async with bot.limiter.turn(_DIRECT_MESSAGES, Urgency.DUE):
            await bot.get_partial_messageable(inbox_id).send(**draft.for_sending(), nonce=nonce)
