"""**Remind me**, and the DMs that it asks for."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord

from bot.contests.daily.reminders.model import Reminder
from bot.gateway.client import SolitaireBot
from bot.gateway.clock import now
from bot.gateway.failures import run_logged
from bot.gateway.limiter import Urgency
from bot.model.clock import SECOND
from bot.text.language import language
from cogs.common.controls import Control
from cogs.common.dispatch import parsed
from cogs.common.reply import Reply
from cogs.daily.reminder_screens import (
    HOURS,
    SET_HOUR,
    STOP,
    nudge_screen,
    reminder_screen,
    stopped_screen,
)

_DIRECT_MESSAGES = 0
"""They share one lane of the limiter, since Discord is wary of a bot that opens many at once."""


async def answer_choice(reply: Reply, control: Control) -> None:
    reminders, request = reply.services.reminders, reply.request
    if control.argument == STOP:
        await reminders.stop(request.user_id, control.subject)
        screen = stopped_screen()
    else:
        if control.argument == SET_HOUR:
            hour = parsed(HOURS.__getitem__, "".join(reply.values))
            await reminders.start(request, hour, reply.interaction.locale.value)
        zone = (await reply.services.servers.settings(request.guild_id)).timetable.zone
        time_there = datetime.fromtimestamp(request.at // SECOND, ZoneInfo(zone))
        screen = reminder_screen(await reminders.of(request), zone, f"{time_there:%H:%M}")
    if control.argument and reply.on_private_message:
        await reply.update(screen)
    else:
        await reply.send(screen, private=True)


class Sender:
    def __init__(self, bot: SolitaireBot) -> None:
        self._bot, self._reminders = bot, bot.services.reminders

    async def send_due(self) -> None:
        for due in await self._reminders.due(now()):
            if self._bot.serves(due.guild_id):
                await run_logged(partial(self._send, due))

    async def _send(self, due: Reminder) -> None:
        bot, guild = self._bot, self._bot.get_guild(due.guild_id)
        if not ((nudge := await self._reminders.take(due, now())) and guild):
            return
        screen = nudge_screen(nudge, guild.id, guild.name or "")
        draft = await screen.draft(language(due.locale), None)
        try:
            async with bot.limiter.turn(_DIRECT_MESSAGES, Urgency.DUE):
                inbox = await bot.create_dm(discord.Object(due.user_id))
            async with bot.limiter.turn(_DIRECT_MESSAGES, Urgency.DUE):
                await inbox.send(**draft.for_sending())
        except (discord.Forbidden, discord.NotFound):
            await self._reminders.stop(due.user_id, due.guild_id)
