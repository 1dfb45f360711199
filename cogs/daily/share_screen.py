"""A player's posted result tells how their daily went, and names no card."""

from collections.abc import Sequence

from bot.contests.daily.story import Beat
from bot.model.counting import Streak
from bot.model.view import GameView
from bot.text.wording import aids_of
from cogs.common.controls import Action
from cogs.common.markup import bold, dotted, lines, small
from cogs.common.parts import button, rows
from cogs.common.results import measures_of
from cogs.common.screen import Screen
from cogs.daily.screens import day_title, play_daily_button
from engine.message import _, joined
from engine.words import counted

_SIGNS = {
    Beat.STALL: ("🐌", _("stall")),
    Beat.BUILD: ("🧱", _("building")),
    Beat.HOME: ("🟩", _("progress")),
    Beat.RUN_HOME: ("🚀", _("a run")),
}


def shared_result(
    game: GameView, day: int, name: str, streak: Streak, story: Sequence[Beat]
) -> Screen:
    outcome = dotted(name, bold(game.rules.goal.out_of(game.peak.cards)))
    if game.is_clean_win:
        score, tiebreak = measures_of(game)
        won = _("{name} won in {score}", name=name, score=bold(score))
        outcome = dotted(won, tiebreak, aids_of(game.aids) if game.aids else None)
    heading = lines(
        bold(day_title(day)),
        small(game.rules.title),
        dotted(outcome, "🔥 " + counted(streak.current, "day") if streak.current else None),
        "".join(_SIGNS[beat][0] for beat in story) + ("🏆" if game.is_clean_win else "🏳️"),
        small(dotted(*(joined(" ", sign) for beat, sign in _SIGNS.items() if beat in story))),
    )
    board = button(_("Day's board"), Action.DAILY_BOARD, day)
    return Screen(heading, body=rows([play_daily_button(), board]))
