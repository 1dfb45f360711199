"""A player's preferences follow them from server to server."""

from enum import Flag


class Preference(Flag):
    """The values are stored, so they must not change."""

    GUIDES = 1
    AUTOPLAY = 2
    FOUR_COLOUR = 4
    TEXT_MODE = 8
    NO_DUELS = 16


DEFAULT_PREFERENCES = Preference.GUIDES | Preference.AUTOPLAY
