"""This finds the example that a game's rules are taught with."""

from functools import cache
from itertools import count

from engine.assists import ranked_moves, tap
from engine.deals import deal_from_code
from engine.moves import Area, Move
from engine.piles import cards_in
from engine.position import Seen, seen_by_player
from engine.variant import Variant


@cache
def example_of(rules: Variant) -> tuple[Seen, Move]:
    """Return an opening in which a tap lays one card on another."""
    openings = (seen_by_player(deal_from_code(rules, f"rules-{n}").start(rules)) for n in count())
    return next(
        (seen, move)
        for seen in openings
        for move, useful in ranked_moves(rules, seen)
        if useful
        and cards_in(rules, seen, move.target)
        and move.target.area is not Area.FOUNDATION
        and tap(rules, seen, move.source) == move
    )
