"""A clearing game's goal, rules and buttons are written for a beginner from its declaration."""

from collections.abc import Iterator

from engine.clearing.rules import ClearingRules, Neighbours
from engine.message import _
from engine.position import Position


def goal_of(rules: ClearingRules) -> str:
    if rules.in_pairs:
        return _("Clear all {count} cards, in pairs that add up to 13.", count=rules.goal.cards)
    return _("Clear all {count} cards, by playing them onto the waste.", count=rules.goal.cards)


def rule_in_brief(rules: ClearingRules) -> str:
    return _("Pair cards that add up to 13.") if rules.in_pairs else _("Play one rank up or down.")


def rules_of(rules: ClearingRules) -> Iterator[str]:
    yield _("A card is *free* once no other lies on it. Suits never matter.")
    if isinstance(rules.removal, Neighbours):
        yield _(
            "A free card goes onto the waste if it is **one rank above or below** the top card "
            "there: a 6 or an 8 goes on a 7."
        )
        wraps = rules.removal.wraps
        yield _("Kings and Aces meet.") if wraps else _("Kings and Aces don't meet.")
        yield _("A draw turns the stock's next card onto the waste, and ends your *run* of cards.")
    else:
        yield _(
            "Two free cards that **add up to 13** go together. An Ace is 1, a Jack 11 and a "
            "Queen 12. A King goes by itself."
        )
        yield _("The top cards of the stock and of the waste are free too.")
        yield _("A draw moves the stock's top card onto the waste.")
    if rules.passes > 1:
        yield _("You get {count} passes through the stock.", count=rules.passes)
    else:
        yield _("You get one pass through the stock.")


def controls_of(rules: ClearingRules, *, guided: bool) -> Iterator[str]:
    if not guided:
        yield _("**Each free card** has a button, which plays it if it can go.")
    elif rules.in_pairs:
        yield _("**A pair's button** clears both of its cards.")
    else:
        yield _("**A card's button** plays it onto the waste.")
    yield _("**Move exactly…** lists every move.")
    yield _("**Draw** goes on drawing until a card can move.")
    if rules.passes > 1:
        yield _("The row along the bottom is the waste, and then the stock once you have seen it.")
    else:
        yield _("The row along the bottom is the top of the waste.")


def aside(rules: ClearingRules, position: Position) -> str:
    if rules.in_pairs:
        return _("pass {number} of {count}", number=position.passes_done + 1, count=rules.passes)
    run, longest = position.streak
    if position.won:
        return _("longest run {count}", count=longest)
    return _("run {count}, longest {longest}", count=run, longest=longest)
