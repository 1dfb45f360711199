"""A blurb helps a member to choose a game: it says what the game is like, and how long it takes."""

from engine.message import _
from engine.variant import Variant

_BLURBS = {
    "klondike-1": (_("The classic, at its kindest"), 6),
    "klondike-3": (_("The classic, with more to plan"), 8),
    "cast-out-nines": (_("Two decks, and little room"), 15),
    "freecell": (_("Nothing hidden, all skill"), 8),
    "spider-1": (_("Long runs, and gentle"), 12),
    "spider-2": (_("Long runs, and a real fight"), 20),
    "spider-4": (_("The hardest game here"), 30),
    "tripeaks": (_("Quick chains, up and down"), 3),
    "pyramid": (_("Pairs that make 13"), 3),
    "deuces": (_("Two decks, and one pass"), 12),
    "busy-aces": (_("Two decks, and room to spare"), 12),
}


def blurb_of(rules: Variant) -> str:
    """A game that has no blurb yet is described by its goal."""
    if rules.key not in _BLURBS:
        return rules.goal.in_a_line()
    feel, minutes = _BLURBS[rules.key]
    return _("{feel} · about {minutes} min", feel=feel, minutes=minutes)
