"""A beginner's guide to a game, written from its declaration."""

from collections.abc import Iterator

from bot.model.preferences import Preference
from bot.wording import deal_command
from cogs.kit.markup import bullets, lines, small, title
from cogs.kit.parts import Text
from cogs.kit.screen import Screen
from cogs.screens.picture import frame_picture
from engine.cards import RANK_LABELS, SUIT_SIZE, Suit, card_of, label
from engine.games import option_values
from engine.message import _
from engine.moves import Move
from engine.position import Seen
from engine.rules import Rules
from engine.words import describe_move, match_name, pile_label, rank_name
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
    heading = lines("## " + _("How to play {game}", game=rules.name), _goal(rules))
    return Screen(heading, frame_picture(Frame(rules, seen, proposed(move)), preferences), body)


def _goal(rules: Rules) -> str:
    first, last = rank_name(rules.foundations.base), rank_name(rules.foundations.base - 1)
    if rules.foundations.whole_runs:
        return _(
            "Build runs in one suit, from {last} down to {first}. "
            "A whole run leaves the table by itself, and {count} of them win.",
            first=first,
            last=last,
            count=len(rules.foundation_suits),
        )
    return _(
        "Get all {count} cards *home* to the foundations, the piles at the top right. "
        "Each rises in suit from {first} to {last}.",
        count=rules.size,
        first=first,
        last=last,
    )


def _rules(rules: Rules) -> Iterator[str]:
    tableau, base = rules.tableau, rules.foundations.base
    if rules.decks > 1:
        yield _("It is played with two decks, {count} cards in all.", count=rules.size)
    if base:
        order = " ".join(RANK_LABELS[(base + level) % SUIT_SIZE] for level in range(SUIT_SIZE))
        yield _(
            "Ranks run from low to high as **{order}**, so in a column nothing goes on the lowest.",
            order=order,
        )
    if rules.foundations.predealt:
        yield _("Every {rank} starts on its foundation.", rank=rank_name(base))
    host = card_of(base + 7, Suit.SPADES)
    yield _(
        "The {count} columns build down **{match}**: {card} goes on {host}.",
        count=len(tableau.deal),
        match=match_name(tableau.build),
        card=label(rules.holds[host][0]),
        host=label(host),
    )
    if tableau.lift is None:
        yield _("One card moves at a time.")
    else:
        yield _(
            "A face-up run {match}, or part of one, moves together.", match=match_name(tableau.lift)
        )
    if tableau.lift_needs_room:
        yield _("A run needs room: your free cells plus one, doubled for each other empty column.")
    if tableau.space_rank is None:
        yield _("Any card can fill an empty column.")
    else:
        yield _("Only a {rank} can fill an empty column.", rank=rank_name(tableau.space_rank))
    if tableau.face_down:
        yield _("A face-down card turns by itself once it is uncovered.")
    if rules.cells:
        yield _("Each of the {count} cells at the top left holds any one card.", count=rules.cells)
    yield from _stock_rules(rules)
    if not rules.foundations.whole_runs:
        yield _("A foundation's top card can come back to a column.")
    if rules.option:
        option = rules.option[0]
        values = option_values(rules.game, option)
        yield _("`{option}` can be {values}. The higher, the harder.", option=option, values=values)


def _stock_rules(rules: Rules) -> Iterator[str]:
    if rules.draw:
        yield _(
            "The stock, at the top left, turns onto the waste beside it. Only the waste's top "
            "card plays."
        )
        if rules.redeals:
            yield _("An empty stock takes the waste back, as often as you like.")
        else:
            yield _("You get one pass through the stock.")
    elif rules.stock:
        yield _("A draw deals one card to every column, and needs them all filled.")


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
