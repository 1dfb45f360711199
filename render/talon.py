"""The row of small cards at the foot of the table: the seen stock, or the top of the waste."""

from typing import NamedTuple

from engine.cards import Card
from engine.position import Seen
from engine.rules import Rules
from engine.stock import knows_stock, stock_stops

WASTE_SHOWN = 16


class Shown(NamedTuple):
    card: Card
    reachable: bool
    """It is on top of the waste, or drawing through seen cards would put it there."""


def shown_cards(rules: Rules, seen: Seen) -> list[Shown]:
    """In the order that they are drawn."""
    if rules.redeals and knows_stock(seen):
        cards = seen.waste + seen.stock
        stops = {turned for turned, _ in stock_stops(rules, seen)}
    else:
        cards = seen.waste if rules.redeals else seen.waste[-WASTE_SHOWN:]
        stops = {len(cards)}
    return [Shown(card, place in stops) for place, card in enumerate(cards, 1)]
