"""A game's rules fit one screen of a phone, its controls another, and its lesson is a table."""

from collections.abc import Iterator

from bot.model.terms import Preference
from bot.model.view import GameView, TableView
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, bullets, dotted, lines, small, title
from cogs.common.parts import Button, Part, button, learn_button, play_button, rewired, row
from cogs.common.screen import Screen, frame_picture
from cogs.daily.screens import play_daily_button
from cogs.table.screen import table_screen
from engine.games import option_values
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.variant import Variant
from render.marks import proposed
from render.table import Frame

_LEFT_OUT = (Action.HINT, Action.PANEL, Action.SKIP, Action.NEW)


def rules_screen(rules: Variant, example: tuple[Seen, Move], preferences: Preference) -> Screen:
    seen, move = example
    turn = button(_("Controls"), Action.TURN_RULES, 1, argument=rules.key)
    return Screen(
        lines(title(_("How to play {game}", game=rules.name)), rules.goal_in_words()),
        [bullets(rules.rules_in_words()), *_ways_on(rules, turn)],
        frame_picture(Frame(rules, seen, proposed(move)), preferences),
    )


def controls_screen(rules: Variant, preferences: Preference) -> Screen:
    turn = button(_("Rules"), Action.TURN_RULES, 0, argument=rules.key)
    controls = bullets(_controls(rules, Preference.GUIDES in preferences))
    return Screen(title(dotted(_("Controls"), rules.name)), [controls, *_ways_on(rules, turn)])


def _ways_on(rules: Variant, turn: Button) -> list[Part]:
    return [row(learn_button(rules, leads=True), turn), row(play_button(rules))]


def _controls(rules: Variant, guided: bool) -> Iterator[str]:
    yield from rules.controls_in_words(guided=guided)
    yield _(
        "**Hint**, or an **Undo** that hides a card again, makes a game aided: it still ranks, "
        "below unaided wins. Undone moves still count."
    )
    if rules.stock or rules.deals_face_down:
        yield _("The clock starts at your first move.")
    else:
        yield _("Every card shows, so the clock starts at the deal.")
    yield _(
        "**More** has the coach, co-op, settings and giving up. `/solitaire resume` finds a game "
        "again."
    )
    option = rules.option[0] if rules.option else None
    if option == "draw":
        yield _("With `draw:3`, Draw turns three cards, and only the top one can be played.")
    elif option:
        values = option_values(rules.game, option)
        yield _("`{option}` can be {values}. The higher, the harder.", option=option, values=values)


def lesson_screen(table: TableView) -> Screen:
    """This is the usual table, less whatever would lead a beginner away from it."""
    game, usual = table.game, table_screen(table)
    name = dotted(bold("🎓 " + game.kind.name), game.rules.title)
    if not game.is_open:
        return Screen(name, list(_ending(game)), usual.picture)
    guide = small(game.rules.goal.in_a_line()), small(_("Blue is the next step. Any move works."))
    return Screen(lines(name, *guide), list(rewired(usual.body, _in_a_lesson)), usual.picture)


def _in_a_lesson(control: Control) -> Control | None:
    if control.action is Action.REWIND:  # Going back costs nothing here, so it does not ask.
        return control._replace(argument="yes")
    return None if control.action in _LEFT_OUT else control


def _ending(game: GameView) -> Iterator[Part]:
    done = title(_("Now you know {game}", game=game.rules.name))
    autoplay = small(_("In a real game, Autoplay makes the obvious moves for you."))
    yield lines(done, autoplay if Preference.AUTOPLAY in game.preferences else None)
    if game.guild_id:
        yield row(play_daily_button())
    yield row(play_button(game.rules, leads=not game.guild_id))
