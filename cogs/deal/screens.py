"""A player is asked this when a new game needs an open one's place."""

from collections.abc import Sequence

from bot.model.view import GameView
from bot.text.wording import summary_of
from cogs.common.controls import Control
from cogs.common.markup import small
from cogs.common.parts import Menu, Option, Part, Text
from cogs.common.screen import Screen
from engine.message import _


def no_room_screen(
    words: str, open_games: Sequence[GameView], control: Control, kept: Sequence[Part]
) -> Screen:
    options = [Option(summary_of(game), f"{game.id}:{game.revision}") for game in open_games]
    menu = Menu(_("Give up this one…"), control, options)
    otherwise = Text(small(_("Or play one on, with `/solitaire resume`.")))
    return Screen(words, body=[*kept, menu, otherwise])
