"""A server's setup fits on one screen."""

from collections.abc import Sequence
from enum import StrEnum

from discord import ChannelType, ui

from bot.contests.daily.rota import DailySetup
from bot.model.server import Server
from bot.text.language import languages
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, lines, small, title
from cogs.common.parts import BLUE, Button, Menu, Option, Part, Picker, Section, button, row
from cogs.common.screen import Screen
from engine.message import _

MAX_PUBLIC_CHANNELS = 10
_TEXT_CHANNELS = (ChannelType.text, ChannelType.news)
_PLAYABLE_CHANNELS = (
    *_TEXT_CHANNELS,
    ChannelType.voice,
    ChannelType.forum,
    ChannelType.public_thread,
)
"""A category is left out, since no command can be typed in one."""


class Field(StrEnum):
    """Posted controls carry these values."""

    PUBLIC = "public"
    THREADS = "threads"
    LANGUAGE = "language"
    DAILY = "daily"
    ROLE = "role"
    LOG = "log"


FIELD_NAMES = {
    Field.PUBLIC: _("Public tables"),
    Field.THREADS: _("A thread for each game"),
    Field.LANGUAGE: _("Language"),
    Field.DAILY: _("The daily's channel"),
    Field.ROLE: _("The league's role"),
    Field.LOG: _("Log channel"),
}
_MEANINGS = {
    Field.PUBLIC: _("Elsewhere a game is private, and points here."),
    Field.THREADS: _("Keeps the channel clear for talk."),
    Field.LANGUAGE: _("Of public messages. Private ones follow each member's own."),
    Field.DAILY: _("For each day's post, and each week's league winner."),
    Field.ROLE: _("Moves to the league's winner every Monday."),
    Field.LOG: _("Strikes, bans and changes, with who made them and why."),
}


def _language_options(chosen: str | None) -> list[Option]:
    automatic = Option(_("As set in Discord for this server"), "auto", default=chosen is None)
    named = (Option(each.name, each.code, default=each.code == chosen) for each in languages())
    return [automatic, *named]


def setup_screen(
    server: Server, daily: DailySetup, obstacles: Sequence[str], refusals: Sequence[str] = ()
) -> Screen:
    def caption(field: Field) -> str:
        return lines(bold(FIELD_NAMES[field]), small(_MEANINGS[field]))

    def control(field: Field, switch: bool = False) -> Control:
        return Control(Action.SETUP, revision=int(switch), argument=field)

    def one_channel(field: Field, chosen: int | None) -> Picker:
        listed = [chosen] if chosen else []
        return Picker(
            ui.ChannelSelect, _("None"), control(field), listed, channel_types=_TEXT_CHANNELS
        )

    choices = _language_options(server.language)
    role = [daily.league_role_id] if daily.league_role_id else []
    pickers: dict[Field, Part] = {
        Field.PUBLIC: Picker(
            ui.ChannelSelect,
            _("Any channel"),
            control(Field.PUBLIC),
            server.public_channels,
            MAX_PUBLIC_CHANNELS,
            _PLAYABLE_CHANNELS,
        ),
        Field.LANGUAGE: Menu(FIELD_NAMES[Field.LANGUAGE], control(Field.LANGUAGE), choices),
        Field.DAILY: one_channel(Field.DAILY, daily.channel_id),
        Field.ROLE: Picker(ui.RoleSelect, _("None"), control(Field.ROLE), role),
        Field.LOG: one_channel(Field.LOG, server.log_channel_id),
    }
    body: list[Part] = []
    for field in Field:
        if field is Field.THREADS:
            label = _("Threads: on") if server.threads else _("Threads: off")
            body.append(Section(caption(field), Button(label, control(field, not server.threads))))
        else:
            body += caption(field), pickers[field]
    all_is_well = small(_("I have the permissions that this setup needs."))
    heading = lines(
        title(_("Solitaire setup")),
        *("❌ " + _("Not changed.") + " " + refusal for refusal in refusals[:5]),
        *("⚠️ " + obstacle for obstacle in obstacles[:5]),
        None if obstacles or refusals else all_is_well,
    )
    return Screen(heading, body)


def offer_screen(channel_id: int) -> Screen:
    """It is made once, so that no answer is an answer too."""
    pitch = _(
        "Shall I post the daily deal in {channel} every day? "
        "It is one message, with the podium and the server's streak, and it pings nobody.",
        channel=f"<#{channel_id}>",
    )
    note = small(_("I won't ask again. `/solitaire-admin setup` has this and more."))
    yes = button(_("Post here every day"), Action.POST_HERE, channel_id, BLUE)
    return Screen(lines(pitch, note), [row(yes)])
