"""These decks are stacked so that a test knows what is on the table."""

from engine.building.play import dealing_order
from engine.cards import parse_cards
from engine.deals import Deal
from engine.games import KLONDIKE
from engine.moves import parse_line


def rigged(rules, tops, stock=""):
    """Make a deal with these cards on top of the columns and first in the stock."""
    tops, stock, order = parse_cards(tops), parse_cards(stock), dealing_order(rules)
    rest = [card for card in reversed(rules.pack) if card not in tops + stock]
    dealt = [
        rest.pop(0) if slot in order[index + 1 :] else tops[slot]
        for index, slot in enumerate(order)
    ]
    return Deal(bytes(dealt) + stock + bytes(rest), "rigged")


def _easy():
    """Spades then hearts are in the stock. The rest go home from the columns in order."""
    rules, order = KLONDIKE[1], dealing_order(KLONDIKE[1])
    stock, dealt = rules.pack[:24], rules.pack[24:]
    line = [f"d w>f{card // 13 + 1}" for card in stock]
    line += [
        f"t{slot + 1}>f{card // 13 + 1}" for slot, card in zip(reversed(order), dealt, strict=True)
    ]
    return Deal(dealt[::-1] + stock, "easy", parse_line(" ".join(line)))


KLONDIKE_EASY = _easy()
KLONDIKE_DEAD = rigged(
    KLONDIKE[3],
    tops="2S 2C 4S 4C 6S 6C 8S",
    stock="AS AH 8C AD AC TS 3H 3D TC 5H 5D QS 7H 7D QC 2H 2D KS 4H 4D KC 6H 6D KH",
)
"""At draw 3 nothing can ever be played."""


def spread_deal(foot, stock):
    """Make a deal of 28 cards that ends in these, with these next."""
    foot, stock = parse_cards(foot), parse_cards(stock)
    rest = bytes(card for card in KLONDIKE[1].pack if card not in foot + stock)
    return Deal(rest[: 28 - len(foot)] + foot + stock + rest[28 - len(foot) :], "rigged")


PEAKS_DEAL = spread_deal("KS AS 2H 7S 7H 7D 7C 9H 9D 9C", "QC 5C 5D 8C")
PAIRS_DEAL = spread_deal("KS 6H 7C AH 2S 2H 2D", "QC AC")
