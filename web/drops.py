"""The page holds no rules, so it asks here why a card that was dropped on a pile went back."""

from bot.model.view import GameView
from engine.cards import suit_of
from engine.message import _
from engine.moves import STOCK, WASTE, Area, Move
from engine.piles import cards_in
from engine.position import Position
from engine.stock import drawn_to, knows_stock, stock_stops


def why_it_went_back(game: GameView, drop: Move) -> str:
    """From the stock or the waste, the move's size is how deep its one card lies."""
    rules = game.rules
    position: Position = game.seen
    if drop.source == STOCK or (drop.source == WASTE and drop.size > 1):
        waste = len(position.waste)
        turned = waste + drop.size if drop.source == STOCK else waste - drop.size + 1
        if not (knows_stock(position) and turned in dict(stock_stops(rules, position))):
            return _("Drawing can't bring that card up just now.")
        position, drop = drawn_to(position, turned), Move(WASTE, drop.target)
    if drop.target.area is Area.FOUNDATION and (cards := cards_in(rules, position, drop.source)):
        # On the page a foundation of another suit stands for the card's own.
        homes = [pile for pile in rules.piles if rules.marking(pile).suit == suit_of(cards[-1])]
        if drop.target not in homes:
            drop = drop._replace(target=homes[0])
    return rules.why_illegal(position, drop) or _("Nothing moved.")
