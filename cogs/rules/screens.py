"""A beginner's guide to a game and its buttons."""

from collections.abc import Iterator

from bot.model.preferences import Preference
from bot.text.wording import deal_command
from cogs.common.markup import bullets, lines, small, title
from cogs.common.parts import Text
from cogs.common.picture import frame_picture
from cogs.common.screen import Screen
from engine.games import option_values
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.variant import Variant
from engine.words import button_name, describe_move, facts_of
from render.frame import Frame
from render.table import proposed


def rules_screen(rules: Variant, example: tuple[Seen, Move], preferences: Preference) -> Screen:
    (seen, move), guided = example, Preference.GUIDES in preferences
    caption = _(
        "Here, pressing **{button}** plays {move}.",
        button=button_name(facts_of(rules, seen, move))
        if guided
        else rules.pile_label(seen, move.source),
        move=describe_move(rules, seen, move),
    )
    body = [
        Text(small(caption)),
        Text(lines(title(_("Rules")), bullets(_rules(rules)))),
        Text(lines(title(_("Controls")), bullets(_controls(rules, guided)))),
        Text(_("`{command}` deals this game.", command=deal_command(rules))),
    ]
    heading = lines("## " + _("How to play {game}", game=rules.name), rules.goal_in_words())
    return Screen(heading, frame_picture(Frame(rules, seen, proposed(move)), preferences), body)


def _rules(rules: Variant) -> Iterator[str]:
    yield from rules.rules_in_words()
    if rules.option:
        option = rules.option[0]
        values = option_values(rules.game, option)
        yield _("`{option}` can be {values}. The higher, the harder.", option=option, values=values)
        if option == "draw":
            yield _("With `draw:3`, Draw turns three cards, and only the top one can be played.")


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
