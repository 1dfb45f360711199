"""Drawing can bring only some cards of a redealt stock to the top of the waste."""

from collections.abc import Iterator

from engine.position import Position
from engine.variant import Variant


def knows_stock(position: Position) -> bool:
    """Tell whether the player has seen every card that is left to draw."""
    return position.stock_seen or not position.stock


def stock_stops(rules: Variant, position: Position) -> Iterator[tuple[int, int]]:
    """Yield each size that the waste can reach by drawing alone, with the draws that it takes."""
    total = len(position.waste) + len(position.stock)
    turned, draws = len(position.waste), 0
    visited = set()
    while rules.redeals and turned not in visited:
        visited.add(turned)
        if turned:
            yield turned, draws
        turned = 0 if turned == total else min(turned + rules.draw, total)
        draws += 1


def drawn_to(position: Position, turned: int) -> Position:
    """Return the position once drawing has left so many cards in the waste."""
    cards = position.waste + position.stock
    return position._replace(waste=cards[:turned], stock=cards[turned:])
