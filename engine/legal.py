"""Every move that the rules allow in a position."""

from engine.moves import Move
from engine.position import Position
from engine.rules import Rules


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    return rules.legal_moves(position)
