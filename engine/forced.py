"""A table that leaves nothing to decide has either forced steps or an impasse."""

from enum import Enum

from engine.message import _
from engine.moves import DRAW, Line, takes_back
from engine.piles import worthwhile_moves
from engine.play import apply_line
from engine.position import Position, Seen, seen_by_player
from engine.stock import knows_stock
from engine.variant import Variant


def forced_line(rules: Variant, position: Position, *, finishes: bool = False) -> Line:
    """Return the safe moves home, the draws while no card can move, and each only move.

    They are played unasked, so each is chosen from the seen cards and cannot cost the game. Once
    Finish for me is sure, only the safe moves go on, unless `finishes` asks for the whole of it.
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
        is_only_move = len(moves) == 1 and not _has_more_to_draw(rules, seen)
        return tuple(moves) if is_only_move and rules.is_progress(seen, moves[0]) else ()
    if not _has_more_to_draw(rules, seen) or (moves and rules.draw_may_cost(seen)):
        return ()
    return (DRAW,)


def _has_more_to_draw(rules: Variant, seen: Seen) -> bool:
    """Tell whether drawing could bring up a card that plays."""
    if rules.redeals and knows_stock(seen):
        return bool(rules.stock_plays(seen))
    return rules.can_draw(seen) and rules.plainly_progresses(seen)


class Impasse(Enum):
    """The value tells the player why there is no way on that a button could play."""

    NO_MOVE = _("No moves left.")
    """No card can move, now or after any draws."""
    NO_HELP = _("No move helps.")
    """Cards can still be shifted, but it is proven that this leads nowhere."""
    ONLY_TAKE_BACKS = _("Only a card from home can move.")
    """That may open a way on."""

    @property
    def is_dead_end(self) -> bool:
        return self is not Impasse.ONLY_TAKE_BACKS


def impasse(rules: Variant, seen: Seen) -> Impasse | None:
    """Return None while there is something to press. It is slow only where `is_stuck` is."""
    if seen.won:
        return None
    if rules.is_stuck(seen):
        return Impasse.NO_HELP if rules.card_moves(seen) else Impasse.NO_MOVE
    if _has_more_to_draw(rules, seen) or not all(map(takes_back, worthwhile_moves(rules, seen))):
        return None
    return Impasse.ONLY_TAKE_BACKS
