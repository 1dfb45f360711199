"""A building game's goal, rules and buttons are written for a beginner from its declaration."""

from collections.abc import Iterator

from engine.building.assists import ONE_PASS_SKIP
from engine.building.rules import BuildingRules, Tableau
from engine.cards import RANK_LABELS, SUIT_SIZE, Suit, card_of, label
from engine.message import Message, _, plural
from engine.words import rank_name


def goal_of(rules: BuildingRules) -> str:
    first, last = rank_name(rules.foundations.base), rank_name(rules.foundations.base - 1)
    if rules.foundations.whole_runs:
        return _(
            "A run in one suit from {last} to {first} goes *home*. Send {count} home to win.",
            first=first,
            last=last,
            count=len(rules.foundation_suits),
        )
    return _(
        "Send {cards} *home*, top right, in suit from {first} to {last}.",
        cards=_("two decks") if rules.decks > 1 else _("every card"),
        first=first,
        last=last,
    )


def rules_of(rules: BuildingRules) -> Iterator[str]:
    """A rules page must fit a phone, so these leave out what the table does by itself."""
    tableau, base = rules.tableau, rules.foundations.base
    if base:
        order = " ".join(RANK_LABELS[(base + level) % SUIT_SIZE] for level in range(SUIT_SIZE))
        yield _("Ranks rise **{order}**.", order=order)
    host = card_of(base + 7, Suit.SPADES)
    yield _(
        "Build down **{match}**: {card} goes on {host}.",
        match=tableau.build.value,
        card=label(rules.holds[host][0]),
        host=label(host),
    )
    if tableau.lift_needs_room:
        yield _("A run moves if it has room: free cells plus one, doubled for each other space.")
    else:
        yield run_rule(tableau)
    yield space_rule(tableau)
    if rules.cells:
        yield _("A cell, top left, holds any one card.")
    yield from _stock_rules(rules)
    if rules.is_cramped:
        yield _("Few shuffles can be won, so winnable deals are built.")


def run_rule(tableau: Tableau) -> str:
    if tableau.lift is None:
        return _("One card moves at a time.")
    if tableau.lift is tableau.build:
        return _("A run moves as one.")
    return _("A run {match} moves as one.", match=tableau.lift.value)


def space_rule(tableau: Tableau) -> Message:
    if tableau.space_rank is None:
        return _("Any card can fill an empty column.")
    return _("Only a {rank} can fill an empty column.", rank=rank_name(tableau.space_rank))


def _stock_rules(rules: BuildingRules) -> Iterator[str]:
    if rules.redeals:
        yield plural(
            "Draw turns {n} card onto the waste, whose top card plays.",
            "Draw turns {n} cards onto the waste, whose top card plays.",
            rules.draw,
        )
        yield _("The stock goes round without limit.")
    elif rules.draw:
        yield _("Draw goes through the stock once, and the waste's top card plays.")
    elif rules.stock:
        yield _("A draw deals one card to every column, and needs them all filled.")


def controls_of(rules: BuildingRules, *, guided: bool) -> Iterator[str]:
    if guided:
        yield _("**A card's button** sends it to the best place. Green marks the better moves.")
    else:
        yield _("**A pile's button** sends its card to the best place.")
    if guided and rules.decks > 1:
        yield _("Where two cards have one name, **7♥ #3** is the one in column 3.")
    if rules.foundations.whole_runs:
        yield _("**Move exactly…** lists every move.")
    else:
        yield _("**Move exactly…** lists every move. A card can even come back from home.")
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
        yield _("**7♥ ↻3** draws three times, to that card, and plays it.")
