"""Lays out the private answer to Live table."""

from cogs.common.controls import Action
from cogs.common.markup import small
from cogs.common.parts import Link, Part, Row, Text, button
from cogs.common.screen import Screen
from engine.message import _


def link_screen(
    game_id: int, url: str, *, minutes: int, seated: bool, has_activity: bool
) -> Screen:
    heading = _("Watch each move as it happens, and vote by dragging.")
    terms = _("The link is yours alone. It works once, within {minutes} min.", minutes=minutes)
    if seated:
        heading = _("Play this game by tapping and dragging. You can come back here at any move.")
        terms += " " + _("A game with a move made there ranks on its own time boards.")
    doors: list[Part] = [Link(_("Open in browser"), url)]
    if has_activity:
        doors.append(button(_("Open in Discord"), Action.ACTIVITY, game_id))
    return Screen(heading, body=[Row(doors), Text(small(terms))])
