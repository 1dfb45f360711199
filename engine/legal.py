"""The legal moves of any game are its card moves and, where it is allowed, the draw."""

from engine.moves import DRAW, Move
from engine.position import Position
from engine.variant import Variant


def legal_moves(rules: Variant, position: Position) -> list[Move]:
    moves = rules.card_moves(position)
    return [*moves, DRAW] if rules.can_draw(position) else moves
