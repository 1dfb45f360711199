"""These screens show a finished game's review, and its replay."""

from bot.model.request import GameRef
from bot.model.terms import Preference
from bot.model.view import GameView
from bot.text.wording import deal_command, summary_of
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, lines, player_of, small, title
from cogs.common.parts import BLUE, Part, Text, rows, table_button
from cogs.common.screen import Screen, frame_picture, replay_picture
from engine.message import _
from render.table import Frame


def review_screen(
    game: GameRef, findings: str, frame: Frame, play_from: int | None, preferences: Preference
) -> Screen:
    body: list[Part] = [Text(findings)]
    if play_from is not None:
        label, style = _("Play from here"), BLUE
        body += rows([table_button(game, label, Action.PLAY_FROM, style, str(play_from))])
    heading = title(dotted(_("Review"), frame.rules.title))
    return Screen(heading, frame_picture(frame, preferences), body)


def replay_screen(game: GameView, gif: bytes) -> Screen:
    words = summary_of(game)
    again = game.code and small(
        _("Deal it again: `{command}`", command=deal_command(game.rules, game.code))
    )
    buttons = [
        table_button(game, _("Review"), Action.REVIEW),
        table_button(game, _("Same deal again"), Action.AGAIN),
    ]
    heading = lines(dotted(bold(_("Replay")), player_of(game), words), again)
    return Screen(heading, replay_picture(gif, words), rows(buttons))
