"""A lesson has the usual table, less whatever would lead a beginner away from it."""

from collections.abc import Iterable, Iterator

from discord import ButtonStyle

from bot.model.terms import Preference
from bot.model.view import GameView, TableView
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, small, title
from cogs.common.parts import Button, Part, Row, Text
from cogs.common.screen import Screen
from cogs.common.starters import play_button
from cogs.table.screen import table_screen
from engine.message import _

_LEFT_OUT = (Action.HINT, Action.PANEL, Action.SKIP, Action.NEW)


def lesson_screen(table: TableView, *, stale: bool) -> Screen:
    game, usual = table.game, table_screen(table, stale=stale)
    name = dotted(bold("🎓 " + game.kind.name), game.rules.title)
    if not game.is_open:
        return usual._replace(heading=name, body=list(_ending(game)))
    guide = small(game.rules.goal.in_a_line()), small(_("Blue is the next step. Any move works."))
    return usual._replace(heading=lines(name, *guide), body=list(_trimmed(usual.body)))


def _trimmed(body: Iterable[Part]) -> Iterator[Part]:
    for part in body:
        if not isinstance(part, Row):
            yield part
        elif kept := list(filter(None, map(_in_a_lesson, part.parts))):
            yield Row(kept)


def _in_a_lesson(part: Part) -> Part | None:
    if not isinstance(part, Button):
        return part
    if part.control.action is Action.REWIND:  # Going back costs nothing here, so it does not ask.
        return part._replace(control=part.control._replace(argument="yes"))
    return None if part.control.action in _LEFT_OUT else part


def _ending(game: GameView) -> Iterator[Part]:
    autoplay = small(_("In a real game, Autoplay makes the obvious moves for you."))
    yield Text(
        lines(
            title(_("Now you know {game}", game=game.rules.name)),
            autoplay if Preference.AUTOPLAY in game.preferences else None,
        )
    )
    if game.guild_id:
        yield Row([Button(_("Play today's deal"), Control(Action.DAILY), ButtonStyle.primary)])
    yield Row([play_button(game.rules, leads=not game.guild_id)])
