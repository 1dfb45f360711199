"""This menu switches a player's preferences."""

from collections.abc import Collection

from bot.model.terms import Preference
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, lines, small, title
from cogs.common.parts import Menu, Option
from cogs.common.screen import Screen
from engine.message import _, joined

WORDS = {
    Preference.GUIDES: (_("Guides"), _("Buttons are the cards that can move. Off: numbered piles")),
    Preference.AUTOPLAY: (_("Autoplay"), _("Moves that can't cost you play by themselves")),
    Preference.FOUR_COLOUR: (_("Four-colour deck"), _("Diamonds are orange and clubs are blue")),
    Preference.TEXT_MODE: (_("Text mode"), _("The table in words, with no picture")),
    Preference.NO_DUELS: (_("No duels"), _("Nobody can challenge you by name")),
}


def _value(preference: Preference) -> str:
    return str(preference.name).lower()


def switched(shown: str, values: Collection[str]) -> tuple[Preference, Preference]:
    """Return what a pick turns on, and off. A released menu did not say what it showed."""
    picked = Preference(sum(each.value for each in WORDS if _value(each) in values))
    before = Preference(int(shown)) if shown else ~picked & ~Preference.NO_DUELS
    return picked & ~before, before & ~picked


def preferences_menu(control: Control, chosen: Preference) -> Menu:
    options = [
        Option("⚙ " + name, _value(preference), meaning, default=preference in chosen)
        for preference, (name, meaning) in WORDS.items()
    ]
    control = control._replace(argument=str(chosen.value))
    return Menu(_("Settings: all off"), control, options, any_number=True)


def preferences_screen(chosen: Preference) -> Screen:
    listed = (
        lines(joined(": ", (bold(name), _("on") if each in chosen else _("off"))), small(meaning))
        for each, (name, meaning) in WORDS.items()
    )
    heading = lines(
        title(_("Your settings")), _("They apply from your next click, in every server.")
    )
    return Screen(heading, [lines(*listed), preferences_menu(Control(Action.SETTINGS), chosen)])
