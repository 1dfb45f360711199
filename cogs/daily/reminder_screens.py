"""Lays out the choice of a reminder, and the DM that it sends."""

from bot.contests.daily.reminders.model import MAX_IGNORED, Nudge, Reminder
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, escaped, jump_url, lines, moment, small, title
from cogs.common.parts import Link, Menu, Option, Row, button, row
from cogs.common.screen import Screen
from cogs.daily.screens import streak_rescue
from engine.message import _, plural

SET_HOUR, STOP = "hour", "stop"
HOURS = {f"{hour:02}:00": hour for hour in range(24)}


def _stop_row(guild_id: int) -> Row:
    """It names the server, since a DM is in none."""
    return Row([button(_("Stop reminders"), Action.REMINDER, guild_id, argument=STOP)])


def reminder_screen(reminder: Reminder | None, zone: str, time_there: str) -> Screen:
    state = _("Pick an hour, and I'll send you one DM on any day that you haven't played by then.")
    if reminder:
        state = "✅ " + _(
            "I'll DM you at {time} your time, if you haven't played by then.",
            time=bold(moment(reminder.due_at, "t")),
        )
    options = [
        Option(label, label, default=reminder is not None and reminder.hour == hour)
        for label, hour in HOURS.items()
    ]
    clock = _("Hours go by {zone}, where it is now {time}.", zone=escaped(zone), time=time_there)
    limit = _("They stop if you ignore {count}, or your DMs are closed.", count=MAX_IGNORED)
    menu = Menu(_("Pick an hour…"), Control(Action.REMINDER, argument=SET_HOUR), options)
    body = menu, lines(small(clock), small(limit)), reminder and _stop_row(reminder.guild_id)
    return Screen(lines(title("⏰ " + _("Daily reminder")), state), body)


def stopped_screen() -> Screen:
    words = _("No more reminders. **Remind me**, on the day's post, starts them again.")
    return Screen(words, alerts=True)


def nudge_screen(nudge: Nudge, guild_id: int, server_name: str) -> Screen:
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
