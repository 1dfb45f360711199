"""Answers **Remind me**, and sends the DMs that it asks for."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord
from cachetools import TTLCache

from bot.contests.daily.model import MAX_IGNORED, Nudge, Reminder
from bot.gateway.clock import now
from bot.gateway.failures import NETWORK_FAILURES, run_logged
from bot.gateway.limiter import Urgency
from bot.model.clock import MINUTE, SECOND
from bot.text.language import language
from cogs.common.controls import Action, Control
from cogs.common.feature import Feature, handles
from cogs.common.markup import bold, escaped, jump_url, lines, moment, small, title
from cogs.common.parts import Link, Menu, Option, Row, button, row
from cogs.common.press import Press
from cogs.common.screen import Screen
from cogs.daily.announcements import ROUND_SECONDS
from cogs.daily.screens import streak_rescue
from engine.message import _, plural

RETRY_AFTER = 2 * MINUTE
_UNKNOWN_CHANNEL, _OPENING_TOO_FAST = 10003, 40003
_TAKES_NO_DMS = (10013, 50007, 50278)
"""The user is unknown, refuses DMs, or shares no server with the bot. Any other fault may pass."""
_DIRECT_MESSAGES = 0
"""They share one lane of the limiter, since Discord is wary of a bot that opens many at once."""
_SET_HOUR, _STOP = "hour", "stop"
_HOURS = {f"{hour:02}:00": hour for hour in range(24)}


class ReminderCog(Feature):
    async def cog_load(self) -> None:
        self._reminders = self.services.reminders
        self._paused_until = 0
        self._failed: TTLCache[tuple[int, int], bool] = TTLCache(10_000, RETRY_AFTER, timer=now)
        self.every(ROUND_SECONDS, self.send_due)

    @handles(Action.REMINDER)
    async def choose(self, press: Press) -> None:
        reminders, request = self._reminders, press.request
        if press.argument == _STOP:
            await reminders.stop(request.user_id, press.subject)
            words = _("No more reminders. **Remind me**, on the day's post, starts them again.")
            await press.show_privately(Screen(words, alerts=True))
            return
        if press.argument == _SET_HOUR:
            hour = press.picked(_HOURS.__getitem__)
            await reminders.start(request, hour, press.interaction.locale.value)
        zone = (await press.server()).timetable.zone
        screen = _reminder_screen(await reminders.of(request), zone, request.at)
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
            await self._deliver(due, _nudge_screen(nudge, guild.id, guild.name or ""))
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


def _stop_row(guild_id: int) -> Row:
    """It names the server, since a DM is in none."""
    return Row([button(_("Stop reminders"), Action.REMINDER, guild_id, argument=_STOP)])


def _reminder_screen(reminder: Reminder | None, zone: str, at: int) -> Screen:
    state = _("Pick an hour, and I'll send you one DM on any day that you haven't played by then.")
    if reminder:
        state = "✅ " + _(
            "I'll DM you at {time} your time, if you haven't played by then.",
            time=bold(moment(reminder.due_at, "t")),
        )
    options = [
        Option(label, label, default=reminder is not None and reminder.hour == hour)
        for label, hour in _HOURS.items()
    ]
    time_there = f"{datetime.fromtimestamp(at // SECOND, ZoneInfo(zone)):%H:%M}"
    clock = _("Hours go by {zone}, where it is now {time}.", zone=escaped(zone), time=time_there)
    limit = _("They stop if you ignore {count}, or your DMs are closed.", count=MAX_IGNORED)
    menu = Menu(_("Pick an hour…"), Control(Action.REMINDER, argument=_SET_HOUR), options)
    body = menu, lines(small(clock), small(limit)), reminder and _stop_row(reminder.guild_id)
    return Screen(lines(title("⏰ " + _("Daily reminder")), state), body)


def _nudge_screen(nudge: Nudge, guild_id: int, server_name: str) -> Screen:
    streak = plural("Keep your streak of {n} day.", "Keep your streak of {n} days.", nudge.streak)
    rescue = streak_rescue(nudge.streak_to_save) + " " + _("`/solitaire daily board:True` has it.")
    heading = lines(
        _(
            "Today's deal is waiting in {server}. It ends {when}.",
            server=bold(escaped(server_name)),
            when=moment(nudge.ends_at),
        ),
        "🔥 " + streak if nudge.streak else None,
        rescue if nudge.streak_to_save else None,
        None if nudge.message_id else small(_("`/solitaire daily` deals it there.")),
        small(_("This is the last reminder, unless you play.")) if nudge.is_last else None,
    )
    go = Link(_("Go and play"), jump_url(guild_id, nudge.channel_id, nudge.message_id))
    return Screen(heading, [row(go), _stop_row(guild_id)], alerts=True)
