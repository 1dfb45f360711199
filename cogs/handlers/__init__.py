"""One module a feature. Each lists its slash commands, and the controls on its messages."""

from typing import Protocol

from cogs.handlers import (
    admin_daily,
    admin_results,
    admin_season,
    admin_setup,
    boards,
    daily,
    live,
    new_game,
    play,
    preferences,
    privacy,
    puzzle,
    race,
    review,
    rules,
    spectate,
    table_menu,
)
from cogs.kit.dispatch import Commands, Controls


class Feature(Protocol):
    COMMANDS: Commands
    CONTROLS: Controls


FOR_PLAYERS: list[Feature] = [
    new_game,
    play,
    table_menu,
    daily,
    puzzle,
    race,
    spectate,
    live,
    review,
    boards,
    rules,
    preferences,
    privacy,
]
FOR_ADMINS: list[Feature] = [admin_setup, admin_daily, admin_results, admin_season]
