"""A beginner's guide to a game and its buttons."""

from collections.abc import Iterator

from bot.model.preferences import Preference
from bot.model.scene import ONE_PASS_SKIP
from bot.text.how_to_play import goal_of, rules_of
from bot.text.wording import deal_command
from cogs.common.markup import bullets, lines, small, title
from cogs.common.parts import Text
from cogs.common.picture import frame_picture
from cogs.common.screen import Screen
from engine.cards import label
from engine.games import option_values
from engine.hints.move_ranking import moved_card
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.rules import Rules
from engine.words import describe_move, pile_label
from render.table import Frame, proposed


def rules_screen(rules: Rules, example: tuple[Seen, Move], preferences: Preference) -> Screen:
    (seen, move), guided = example, Preference.GUIDES in preferences
    caption = _(
        "Here, pressing **{button}** plays {move}.",
        button=label(moved_card(rules, seen, move)) if guided else pile_label(move.source),
        move=describe_move(rules, seen, move),
    )
    body = [
        Text(small(caption)),
        Text(lines(title(_("Rules")), bullets(_rules(rules)))),
        Text(lines(title(_("Controls")), bullets(_controls(rules, guided)))),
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
        if option == "draw":
            yield _("With `draw:3`, Draw turns three cards, and only the top one can be played.")


def _controls(rules: Rules, guided: bool) -> Iterator[str]:
    if guided:
        yield _("**A card's button** sends it to the best place. Green marks a useful move.")
    else:
        yield _("**A pile's button** sends its card to the best place.")
    if guided and rules.decks > 1:
        yield _("Where two cards have one name, **7♥ #3** is the one in column 3.")
    yield _("**Move exactly…** lists every move, to every place.")
    if rules.redeals:
        yield _("**Draw** turns the stock. **Skip** draws until a playable card shows.")
        yield _(
            "The row along the bottom is the stock that you have seen. "
            "Drawing can bring up its bright cards."
        )
    elif rules.draw:
        yield _(
            "**Draw** turns the stock, and the row along the bottom is the top of the waste. "
            "**Skip** draws until a playable card shows, {most} cards at most.",
            most=ONE_PASS_SKIP,
        )
    elif rules.stock:
        yield _("**Draw** deals the next row from the stock.")
    if guided and rules.redeals:
        yield _("A button such as **7♥ ↻3** draws three times, to that card, and plays it.")
    yield _(
        "**Hint**, or an **Undo** that hides a card again, makes a game aided: it still ranks, "
        "below unaided wins. Undone moves still count."
    )
    if rules.stock or rules.tableau.face_down:
        yield _("The clock starts at your first move.")
    else:
        yield _("Every card shows, so the clock starts at the deal.")
    yield _(
        "**More** has the coach, co-op, settings and giving up. `/solitaire resume` finds a game "
        "again."
    )
