"""These screens show a finished game's review, and its replay."""

from bot.model.request import GameRef
from bot.model.terms import Preference
from bot.model.view import GameView
from bot.text.wording import deal_command, summary_of
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, lines, player_of, small, title
from cogs.common.parts import BLUE, row, table_button
from cogs.common.screen import Screen, frame_picture, replay_picture
from engine.message import _
from render.table import Frame


def review_screen(
    game: GameRef, findings: str, frame: Frame, play_from: int | None, preferences: Preference
) -> Screen:
    resume = table_button(game, _("Play from here"), Action.PLAY_FROM, BLUE, str(play_from))
    heading = title(dotted(_("Review"), frame.rules.title))
    body = findings, None if play_from is None else row(resume)
    return Screen(heading, body, frame_picture(frame, preferences))


def replay_screen(game: GameView, gif: bytes) -> Screen:
    words = summary_of(game)
    command = deal_command(game.rules, game.code)
    again = _("Deal it again: `{command}`", command=command) if game.code else None
    buttons = row(
        table_button(game, _("Review"), Action.REVIEW),
        table_button(game, _("Same deal again"), Action.AGAIN),
    )
    heading = lines(dotted(bold(_("Replay")), player_of(game), words), small(again))
    return Screen(heading, [buttons], replay_picture(gif, words))
