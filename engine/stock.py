"""Drawing can bring only some cards of a redealt stock to the top of the waste."""

from collections.abc import Iterator

from engine.position import Position
from engine.variant import Variant


def knows_stock(position: Position) -> bool:
    """Tell whether the player has seen every card that is left to draw."""
    return position.stock_seen or not position.stock


def stock_stops(rules: Variant, position: Position) -> Iterator[tuple[int, int]]:
    """Yield each size that the waste can reach by drawing alone, with the draws that it takes."""
    if rules.redeals:
        turned = len(position.waste)
        yield from waste_sizes(rules.draw, turned + len(position.stock), turned)


def waste_sizes(draw: int, total: int, turned: int) -> Iterator[tuple[int, int]]:
    visited: set[int] = set()
    while turned not in visited:
        if turned:
            yield turned, len(visited)
        visited.add(turned)
        turned = 0 if turned == total else min(turned + draw, total)


def drawn_to(position: Position, turned: int) -> Position:
    """Return the position once drawing has left so many cards in the waste."""
    cards = position.waste + position.stock
    return position._replace(waste=cards[:turned], stock=cards[turned:])
