"""Lays out a won game as a challenge, with its button and the deal's own small board."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.contests.challenge.model import CHALLENGE_ROWS
from bot.model.counting import Placings
from bot.model.view import GameView
from cogs.common.controls import Action
from cogs.common.markup import bold, lines
from cogs.common.parts import Button, Part, Text, table_button
from cogs.common.results import result_rows
from engine.message import _
from engine.words import duration


def beat_button(game: GameView) -> Button:
    label = _("Beat {time}", time=duration(game.time))
    return table_button(game, label, Action.CHALLENGE, ButtonStyle.success)


def challenge_board(placings: Placings, own_id: int) -> Iterator[Part]:
    for live, heading in ((False, _("This deal")), (True, _("This deal, at the live table"))):
        if alike := [result for result in placings.results if result.live == live]:
            listed = result_rows(placings._replace(results=alike), CHALLENGE_ROWS, own_id)
            yield Text(lines(bold(heading), *listed))
