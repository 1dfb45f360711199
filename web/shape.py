"""A game's shape is what the page needs to know to lay it out."""

from functools import cache

from engine.moves import Area, Pile
from engine.variant import Variant


@cache
def piles_of(rules: Variant) -> dict[Pile, str]:
    """Map each pile to its token."""
    return {pile: str(pile) for pile in rules.piles}


def shape_of(rules: Variant) -> dict[str, object]:
    columns, homes = rules.piles_in(Area.COLUMN), rules.piles_in(Area.FOUNDATION)
    return {
        "reserve": [str(pile) for pile in rules.piles if pile not in (*columns, *homes)],
        "foundations": list(map(str, homes)),
        "columns": list(map(str, columns)),
        "spread": [list(place) for place in rules.places],
        "discards": list(map(str, rules.piles_in(Area.DISCARDS))),
        "seenRow": rules.size - len(columns) if rules.places and rules.passes > 1 else 0,
        "fan": rules.draw,
        "deep": max(map(len, rules.any_opening.columns)) > 1,
    }
