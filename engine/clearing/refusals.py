"""A refusal tells the player why a move is illegal. It names only face-up cards."""

from engine.cards import KING, label, rank_of
from engine.clearing.rules import ClearingRules
from engine.message import Message, _, joined
from engine.moves import DISCARDS, DRAW, STOCK, WASTE, Area, Move, Pile
from engine.piles import cards_in, why_absent
from engine.position import Position
from engine.words import rank_name


def why_illegal(rules: ClearingRules, position: Position, move: Move) -> Message | None:
    if move == DRAW:
        return None if rules.can_draw(position) else _("There are no cards left to draw.")
    if reason := why_absent(rules, move.source, move.target):
        return reason
    if move.size > 1:
        return _("That move takes one card at a time.")
    for pile in rules.lifts(move):
        if reason := _why_not_free(rules, position, pile):
            return reason
    card = cards_in(rules, position, move.source)[-1]
    if move.source == move.target:
        return _("{card} is already there.", card=label(card))
    if move.target == DISCARDS:
        return None if rules.goes_alone(card) else _("Only a King goes by itself.")
    if not rules.in_pairs and move.target != WASTE:
        return _("A card can only go to the waste.")
    other = cards_in(rules, position, move.target)[-1]
    if card in rules.matches[other]:
        return None
    if rules.in_pairs:
        return _("{card} and {other} don't add up to 13.", card=label(card), other=label(other))
    what = _("{card} can't go on {host}:", card=label(card), host=label(other))
    return joined(" ", (what, _("it must be one rank up or down.")))


def why_stranded(rules: ClearingRules, position: Position, pile: Pile) -> str:
    if not (rules.in_pairs and pile in rules.piles):
        return why_illegal(rules, position, Move(pile, WASTE)) or ""
    if reason := _why_not_free(rules, position, pile):
        return reason
    card = cards_in(rules, position, pile)[-1]
    partner = _("any {rank}", rank=rank_name(KING - 1 - rank_of(card)))
    what = _("{card} has no partner:", card=label(card))
    return joined(" ", (what, _("it needs {host}.", host=partner)))


def _why_not_free(rules: ClearingRules, position: Position, pile: Pile) -> Message | None:
    if pile in rules.open_piles(position):
        return None
    if not cards_in(rules, position, pile):
        return _("There is no card there.")
    if pile.area is Area.COLUMN or pile == STOCK:
        return _("That card is still covered.")
    return _("That card has been played.")
