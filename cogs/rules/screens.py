"""A game's rules fit one screen of a phone, and its controls another."""

from collections.abc import Iterator

from bot.model.terms import Preference
from cogs.common.controls import Action, Control
from cogs.common.markup import bullets, dotted, lines, title
from cogs.common.parts import Button, Part, Row, Text
from cogs.common.picture import frame_picture
from cogs.common.screen import Screen
from cogs.common.starters import learn_button, play_button
from engine.games import option_values
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.variant import Variant
from render.marks import proposed
from render.table import Frame


def rules_screen(rules: Variant, example: tuple[Seen, Move], preferences: Preference) -> Screen:
    seen, move = example
    turn = Button(_("Controls"), Control(Action.TURN_RULES, 1, argument=rules.key))
    return Screen(
        lines(title(_("How to play {game}", game=rules.name)), rules.goal_in_words()),
        frame_picture(Frame(rules, seen, proposed(move)), preferences),
        [Text(bullets(rules.rules_in_words())), *_ways_on(rules, turn)],
    )


def controls_screen(rules: Variant, preferences: Preference) -> Screen:
    turn = Button(_("Rules"), Control(Action.TURN_RULES, 0, argument=rules.key))
    controls = Text(bullets(_controls(rules, Preference.GUIDES in preferences)))
    return Screen(title(dotted(_("Controls"), rules.name)), body=[controls, *_ways_on(rules, turn)])


def _ways_on(rules: Variant, turn: Button) -> list[Part]:
    return [Row([learn_button(rules, leads=True), turn]), Row([play_button(rules)])]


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
