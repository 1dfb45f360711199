"""Moves and counts are put into players' words."""

from typing import NamedTuple

from engine.cards import SUIT_SIZE, Card, label
from engine.message import Message, _, joined, plural
from engine.moves import DISCARDS, DRAW, FOUNDATIONS, WASTE, Area, Move, Pile, pile_label, pile_name
from engine.piles import cards_in, moved_card
from engine.position import Position
from engine.variant import Variant

_RANKS = (
    *(_("Ace"), _("Two"), _("Three"), _("Four"), _("Five"), _("Six"), _("Seven")),
    *(_("Eight"), _("Nine"), _("Ten"), _("Jack"), _("Queen"), _("King")),
)


class MoveFacts(NamedTuple):
    """These facts let a card move be named after its position has gone."""

    move: Move
    card: Card
    has_twin: bool = False
    """The same card shows somewhere else, so the card alone does not say which is meant."""
    partner: Card | None = None
    """It leaves the table with this card."""


def counted(count: int, noun: str) -> str:
    match noun:
        case "move":
            return plural("{n} move", "{n} moves", count)
        case "play":
            return plural("{n} play", "{n} plays", count)
        case "card":
            return plural("{n} card", "{n} cards", count)
        case "win":
            return plural("{n} win", "{n} wins", count)
        case "day":
            return plural("{n} day", "{n} days", count)
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(milliseconds: int) -> str:
    """Write a time as a clock shows it, such as `4:07` or `1:04:07`."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def rank_name(rank: int) -> Message:
    return _RANKS[rank % SUIT_SIZE]


def describe_move(rules: Variant, position: Position, move: Move, link: str = "to") -> Message:
    """Describe a move that is about to be made, such as `7♥ and 2 more to column 3`."""
    if move != DRAW:
        return name_move(facts_of(rules, position, move), link)
    if not (position.stock or position.upcard):
        return _("Turn the waste over")
    return _("Draw from the stock") if rules.draw else _("Deal a card to each column")


def explain_draws(draws: int) -> Message:
    """Say what the sign on a button such as `7♥ ↻3` means."""
    return plural("↻{n} draws once, then plays.", "↻{n} draws {n} times, then plays.", draws)


def facts_of(rules: Variant, position: Position, move: Move) -> MoveFacts:
    card = moved_card(rules, position, move)
    has_twin = rules.decks > 1 and _copies_showing(rules, position, card, move) > 1
    partners = (cards_in(rules, position, pile)[-1] for pile in rules.lifts(move)[1:])
    return MoveFacts(move, card, has_twin, next(partners, None))


def name_cards(facts: MoveFacts) -> str:
    """Name the cards that a move takes."""
    move, cards = facts.move, label(facts.card)
    if move.size > 1:
        cards = _("{card} and {count} more", card=cards, count=move.size - 1)
    if facts.has_twin:
        return _("{cards} from {pile}", cards=cards, pile=pile_name(move.source))
    return _("{cards} back", cards=cards) if move.source.area is Area.FOUNDATION else cards


def button_name(facts: MoveFacts) -> str:
    """Name the card that a move takes, or its pair."""
    return "+".join(label(card) for card in (facts.card, facts.partner) if card is not None)


def name_removal(facts: MoveFacts) -> Message | None:
    """Name a move whose cards leave the table, and so go to no place worth naming."""
    if facts.partner is not None:
        return _("{card} with {partner}", card=label(facts.card), partner=label(facts.partner))
    return _("{card} by itself", card=label(facts.card)) if facts.move.target == DISCARDS else None


def name_move(facts: MoveFacts, link: str = "to") -> Message:
    if removal := name_removal(facts):
        return removal
    (source, target, _size), cards = facts.move, name_cards(facts)
    if link != "to":
        return joined(" ", (cards, link, pile_name(target)))
    if facts.has_twin and target.area is Area.FOUNDATION:
        sent = _sent(label(facts.card), target)
        return _("{cards} from {pile}", cards=sent, pile=pile_name(source))
    return _sent(cards, target)


def _sent(cards: str, target: Pile) -> Message:
    if target in FOUNDATIONS[:4]:
        return _("{cards} home", cards=cards)
    return _("{cards} to {pile}", cards=cards, pile=pile_name(target))


def name_briefly(facts: MoveFacts) -> Message:
    """Write a move such as `7♥ +2 to column 3`, without telling a suit's two homes apart."""
    if removal := name_removal(facts):
        return removal
    (source, target, size), cards = facts.move, label(facts.card)
    if size > 1:
        cards = f"{cards} +{size - 1}"
    if source.area is Area.FOUNDATION:
        return _("{cards} back to {pile}", cards=cards, pile=pile_name(target))
    goes_home = target.area is Area.FOUNDATION
    if not facts.has_twin:
        return _sent(cards, FOUNDATIONS[0] if goes_home else target)
    origin = _("waste") if source == WASTE else pile_name(source)
    way = joined(" → ", (origin, _("home") if goes_home else pile_label(target)))
    return joined(", ", (cards, way))


def _copies_showing(rules: Variant, position: Position, card: Card, move: Move) -> int:
    columns = zip(position.columns, position.face_down, strict=True)
    piles = [*(column[down:] for column, down in columns), *position.cells]
    piles.append(cards_in(rules, position, WASTE)[-1:])
    if move.source.area is Area.FOUNDATION:  # Any other move is told from a take-back by "back".
        homes = zip(rules.foundation_runs, position.foundations, strict=True)
        piles = [run[:height][-1:] for run, height in homes]
    return sum(pile.count(card) for pile in piles)
