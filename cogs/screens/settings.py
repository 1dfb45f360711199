"""The menu of a player's settings."""

from collections.abc import Iterable

from discord import SelectOption

from bot.game import Setting
from cogs.kit.controls import Action, Control, Item, menu, text
from cogs.kit.screen import Screen

_WORDS = {
    Setting.GUIDES: ("Guides", "A green button marks each pile with a useful move"),
    Setting.AUTOPLAY: ("Autoplay", "Cards that can't be needed go home by themselves"),
    Setting.FOUR_COLOUR: ("Four-colour deck", "Diamonds are orange and clubs are blue"),
    Setting.TEXT_MODE: ("Text mode", "The table in words, with no picture"),
}


def _value(setting: Setting) -> str:
    return str(setting.name).lower()


def picked_settings(values: Iterable[str]) -> Setting:
    return Setting(sum(setting.value for setting in _WORDS if _value(setting) in values))


def settings_menu(control: Control, settings: Setting) -> Item:
    options = (
        SelectOption(
            label=name, value=_value(setting), description=meaning, default=setting in settings
        )
        for setting, (name, meaning) in _WORDS.items()
    )
    return menu("Settings: all off", control, options, any_number=True)


def settings_screen(settings: Setting) -> Screen:
    lines = [
        f"**{name}**: {'on' if setting in settings else 'off'}\n-# {meaning}"
        for setting, (name, meaning) in _WORDS.items()
    ]
    body = [text("\n".join(lines)), settings_menu(Control(Action.SETTINGS), settings)]
    return Screen("### Your settings\nThey apply from your next click, in every server.", body=body)
