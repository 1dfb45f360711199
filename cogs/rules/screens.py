"""A beginner's guide to a game and its buttons."""

from collections.abc import Iterator

from bot.model.preferences import Preference
from bot.text.how_to_play import goal_of, rules_of
from bot.text.wording import deal_command
from cogs.common.markup import bullets, lines, small, title
from cogs.common.parts import Text
from cogs.common.picture import frame_picture
from cogs.common.screen import Screen
from engine.games import option_values
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.rules import Rules
from engine.words import describe_move, pile_label
from render.table import Frame, proposed


def rules_screen(rules: Rules, example: tuple[Seen, Move], preferences: Preference) -> Screen:
    seen, move = example
    caption = _(
        "Here, pressing **{button}** plays {move}.",
        button=pile_label(move.source),
        move=describe_move(rules, seen, move),
    )
    body = [
        Text(small(caption)),
        Text(lines(title(_("Rules")), bullets(_rules(rules)))),
        Text(lines(title(_("Controls")), bullets(_controls(rules)))),
        Text(_("`{command}` deals this game.", command=deal_command(rules))),
    ]
    heading = lines("## " + _("How to play {game}", game=rules.name), goal_of(rules))
    return Screen(heading, frame_picture(Frame(rules, seen, proposed(move)), preferences), body)


def _rules(rules: Rules) -> Iterator[str]:
    yield from rules_of(rules)
    if rules.option:
        option = rules.option[0]
        values = option_values(rules.game, option)
        yield _("`{option}` can be {values}. The higher, the harder.", option=option, values=values)


def _controls(rules: Rules) -> Iterator[str]:
    if rules.draw:
        yield _("**A column's number**, or **Waste**, sends its card to the best place.")
    elif rules.cells:
        yield _("**A column's number**, or a cell's letter, sends its card to the best place.")
    else:
        yield _("**A column's number** sends its card to the best place.")
    yield _("Green means a useful move. **Move exactly…** lists the others too.")
    if rules.draw:
        yield _("**Draw** turns the stock. **Skip** draws until a playable card shows.")
    elif rules.stock:
        yield _("**Draw** deals the next row from the stock.")
    if rules.redeals:
        yield _("Once you have seen a stock card, a button with its name draws to it and plays it.")
    yield _("**Undo**, **Redo** and **Hint** keep a game ranked, but undone moves still count.")
    if rules.stock or rules.tableau.face_down:
        yield _("The clock starts at your first move.")
    else:
        yield _("Every card shows, so the clock starts at the deal.")
    yield _(
        "**More** has the coach, co-op, settings and giving up. `/solitaire resume` finds a game "
        "again."
    )
