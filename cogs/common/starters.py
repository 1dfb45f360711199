"""These buttons start a game, or its lesson, from any screen."""

from discord import ButtonStyle

from cogs.common.controls import Action, Control
from cogs.common.parts import Button
from engine.message import _
from engine.variant import Variant


def play_button(rules: Variant, *, leads: bool = False) -> Button:
    label = _("Play {game}", game=rules.title)
    return Button(label, Control(Action.DEAL, argument=rules.key), _style(leads))


def learn_button(rules: Variant, *, leads: bool = False) -> Button:
    label = _("Learn in two minutes")
    return Button(label, Control(Action.LEARN, argument=rules.key), _style(leads))


def _style(leads: bool) -> ButtonStyle:
    return ButtonStyle.primary if leads else ButtonStyle.secondary
