"""Forced steps leave nothing to decide, so Autoplay and the channel's table play them unasked."""

from engine.moves import DRAW, Line, takes_back
from engine.piles import worthwhile_moves
from engine.play import apply_line
from engine.position import Position, Seen, seen_by_player
from engine.stock import knows_stock
from engine.variant import Variant


def forced_line(rules: Variant, position: Position, *, finishes: bool = False) -> Line:
    """Return the safe moves home, the draws while no card can move, and each only move.

    Every step is chosen from the seen cards, and none can cost the game. Once Finish for me is
    sure, only the safe moves go on, unless `finishes` asks for the whole of it.
    """
    line: Line = ()
    while not position.won and (step := _forced_step(rules, seen_by_player(position), finishes)):
        position = apply_line(rules, position, step)
        line += step
    return line


def _forced_step(rules: Variant, seen: Seen, finishes: bool) -> Line:
    """Each step is progress or a draw toward it, so that no run of them goes in a circle."""
    if move := rules.safe_move(seen):
        return (move,)
    if finish := rules.finishing_line(seen):
        return finish if finishes else ()
    moves = worthwhile_moves(rules, seen)
    if not all(map(takes_back, moves)):
        is_only_move = len(moves) == 1 and not has_more_to_draw(rules, seen)
        return tuple(moves) if is_only_move and rules.is_progress(seen, moves[0]) else ()
    if not has_more_to_draw(rules, seen) or (moves and rules.draw_may_cost(seen)):
        return ()
    return (DRAW,)


def has_more_to_draw(rules: Variant, seen: Seen) -> bool:
    """Tell whether drawing could bring up a card that plays."""
    if rules.redeals and knows_stock(seen):
        return bool(rules.stock_plays(seen))
    return rules.can_draw(seen) and rules.plainly_progresses(seen)
