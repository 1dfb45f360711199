"""**Remind me**, and the DMs that it asks for."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord

from bot.gateway.client import SolitaireBot
from bot.model.clock import SECOND
from bot.model.reminders import Reminder
from bot.text.language import language
from cogs.common.background import now
from cogs.common.controls import Control
from cogs.common.dispatch import parsed
from cogs.common.reply import Reply
from cogs.daily.pacer import Errand
from cogs.daily.reminder_screens import (
    HOURS,
    SET_HOUR,
    STOP,
    nudge_screen,
    reminder_screen,
    stopped_screen,
)

_WEIGHT = 5
"""A DM is two requests. It counts as more, since Discord is wary of a bot that opens many."""


async def answer_press(reply: Reply, control: Control) -> None:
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


def to_send(bot: SolitaireBot, due: Iterable[Reminder]) -> Iterator[Errand]:
    for each in due:
        key = "reminder", each.guild_id, each.user_id
        yield Errand(key, each.guild_id, _WEIGHT, partial(_send, bot, each))


async def _send(bot: SolitaireBot, due: Reminder) -> None:
    reminders, guild = bot.services.reminders, bot.get_guild(due.guild_id)
    if not ((nudge := await reminders.take(due, now())) and guild):
        return
    screen = nudge_screen(nudge, guild.id, guild.name or "")
    draft = await screen.draft(language(due.locale), None)
    try:
        inbox = await bot.create_dm(discord.Object(due.user_id))
        await inbox.send(**draft.for_sending())
    except (discord.Forbidden, discord.NotFound):
        await reminders.stop(due.user_id, due.guild_id)
