"""What the page needs to know of a game to lay it out."""

from functools import cache

from engine.moves import CELLS, COLUMNS, FOUNDATIONS, STOCK, WASTE, Pile
from engine.position import has_pile
from engine.rules import Rules

_GROUPS = {"reserve": (STOCK, WASTE, *CELLS), "foundations": FOUNDATIONS, "columns": COLUMNS}


@cache
def piles_of(rules: Rules) -> dict[Pile, str]:
    """Each pile, with its token."""
    every = (pile for group in _GROUPS.values() for pile in group)
    return {pile: str(pile) for pile in every if has_pile(rules, pile)}


def shape_of(rules: Rules) -> dict[str, object]:
    groups = {
        name: [str(pile) for pile in group if has_pile(rules, pile)]
        for name, group in _GROUPS.items()
    }
    return {**groups, "fan": rules.draw, "deep": max(rules.tableau.deal) > 1}
