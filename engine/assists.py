"""Controls that choose moves for the player: a tap, a press of Draw, and autoplay."""

from engine.legal import legal_moves
from engine.moves import DRAW, Line, Move, Pile
from engine.piles import has_pile, is_pointless
from engine.play import IllegalMove
from engine.position import Position, Seen
from engine.variant import Variant


def ranked_moves(rules: Variant, seen: Seen) -> list[tuple[Move, bool]]:
    """Every legal move, best first, each with whether it is useful."""
    merits = {move: rules.merit(seen, move) for move in legal_moves(rules, seen)}
    return [(move, merits[move] > 0) for move in sorted(merits, key=lambda move: -merits[move])]


def tap(rules: Variant, seen: Seen, pile: Pile) -> Move:
    """The best move from a pile."""
    if not has_pile(rules, pile):
        raise IllegalMove(f"{rules.name} has no pile {pile}.")
    for move, _ in ranked_moves(rules, seen):
        if pile in rules.lifts(move) and not is_pointless(seen, move):
            return move
    raise IllegalMove(rules.why_stranded(seen, pile))


def pressed(rules: Variant, position: Position, move: Move) -> Line:
    """All that one press on a legal move plays."""
    return rules.skip(position) if move == DRAW and rules.folds_draws else (move,)


def autoplay(rules: Variant, position: Position) -> Line:
    """Every safe move, one after another."""
    line = []
    while move := rules.safe_move(position):
        line.append(move)
        position = rules.advance(position, move)
    return tuple(line)
