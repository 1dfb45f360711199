"""A table in words is given as many lines at every move, so that the buttons below stay put."""

from collections.abc import Iterator
from functools import cache

from engine.cards import SUIT_SIGNS
from engine.message import Say
from engine.position import Seen, seen_by_player
from engine.variant import Variant
from render.text import table_text

BLANK_LINE = "\N{ZERO WIDTH SPACE}"
"""Discord would drop a last line that had nothing on it."""
_LINE_WIDTH, _LETTER_WIDTH, _SPACE_WIDTH = 292, 9.5, 4.2
_WIDTHS = {"*": 0, "Q": 12.5, "m": 15} | dict.fromkeys("[](),:J", 5) | dict.fromkeys(SUIT_SIGNS, 20)
"""These are pixels, on a screen 390 wide."""


def steady_text(rules: Variant, seen: Seen, say: Say) -> str:
    """Long lines are broken here, since a phone would otherwise add lines that are not counted."""
    lines = [part for line in say(table_text(rules, seen)).split("\n") for part in _broken(line)]
    return "\n".join([*lines, *[BLANK_LINE] * (_height(rules) - len(lines))])


@cache
def _height(rules: Variant) -> int:
    """Leave room for piles to run on: most if the stock is dealt onto them, or is all listed."""
    at_the_deal = table_text(rules, seen_by_player(rules.any_opening)).count("\n") + 1
    deals_rows = rules.stock and not rules.draw
    return at_the_deal + (10 if deals_rows else 7 if rules.redeals else 6 if rules.places else 4)


def _broken(line: str) -> Iterator[str]:
    words: list[str] = []
    width = 0.0
    for word in line.split(" "):
        its_width = sum(_WIDTHS.get(sign, _LETTER_WIDTH) for sign in word)
        if width + its_width > _LINE_WIDTH:
            yield " ".join(words)
            words, width = [], 0
        words.append(word)
        width += its_width + _SPACE_WIDTH
    yield " ".join(words)
