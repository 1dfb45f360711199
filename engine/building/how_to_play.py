"""A building game's goal, rules and buttons are written for a beginner from its declaration."""

from collections.abc import Iterator

from engine.building.assists import ONE_PASS_SKIP
from engine.building.rules import BuildingRules
from engine.cards import RANK_LABELS, SUIT_SIZE, Suit, card_of, label
from engine.message import _
from engine.words import match_name, rank_name


def goal_of(rules: BuildingRules) -> str:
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


def rules_of(rules: BuildingRules) -> Iterator[str]:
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
    if rules.is_cramped:
        yield _("Few shuffles can be won, so winnable deals are built.")


def _stock_rules(rules: BuildingRules) -> Iterator[str]:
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


def controls_of(rules: BuildingRules, *, guided: bool) -> Iterator[str]:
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
