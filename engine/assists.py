"""These controls choose moves for the player: a tap, a press of Draw, and safe moves home."""

from collections import defaultdict
from functools import partial

from engine.legal import legal_moves
from engine.moves import DRAW, Line, Move, Pile, takes_back
from engine.piles import is_pointless, worthwhile_moves
from engine.play import IllegalMove, apply_line
from engine.position import Position, Seen
from engine.variant import Variant


def ranked_moves(rules: Variant, seen: Seen) -> list[tuple[Move, bool]]:
    """List every legal move, best first, each with whether it is useful."""
    merits = {move: rules.merit(seen, move) for move in legal_moves(rules, seen)}
    return [(move, merits[move] > 0) for move in sorted(merits, key=lambda move: -merits[move])]


def standouts(rules: Variant, seen: Seen) -> set[Line]:
    """Pick the plays that deserve green: they are useful, and better than some other card's.

    Each is one move, or the line of one of the `stock_plays`. If several cards can move and all
    are as good as each other, there are none.
    """
    merits: dict[Line, int] = {}
    cards: defaultdict[object, list[Line]] = defaultdict(list)
    for move in worthwhile_moves(rules, seen):
        if not takes_back(move):
            merits[move,] = rules.merit(seen, move)
            cards[rules.lifts(move), move.size].append((move,))
    for card, line, is_useful in rules.stock_plays(seen):
        drawn = Seen(apply_line(rules, seen, line[:-1]))
        merits[line] = rules.merit(drawn, line[-1]) if is_useful else 0
        cards[card].append(line)
    bests = [max(merits[line] for line in lines) for lines in cards.values()]
    bar = max(0, min(bests)) if len(bests) > 1 else 0
    return {line for line, merit in merits.items() if merit > bar}


def tap(rules: Variant, seen: Seen, pile: Pile) -> Move:
    """Choose the best move from a pile."""
    moves = (move for move in legal_moves(rules, seen) if pile in rules.lifts(move))
    if not (options := [move for move in moves if not is_pointless(seen, move)]):
        raise IllegalMove(rules.why_stranded(seen, pile))
    return max(options, key=partial(rules.merit, seen))


def pressed(rules: Variant, position: Position, move: Move) -> Line:
    """Return all that one press on a legal move plays."""
    return rules.skip(position) if move == DRAW and rules.folds_draws else (move,)


def autoplay(rules: Variant, position: Position) -> Line:
    """Return every safe move, one after another. A puzzle forces these steps and no others."""
    line = []
    while move := rules.safe_move(position):
        line.append(move)
        position = rules.advance(position, move)
    return tuple(line)
