"""Buttons are shared out evenly over rows that a phone does not wrap."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import TypeAlias

from cogs.common.parts import BUTTONS_A_ROW, Button
from engine.cards import SUIT_SIGNS
from engine.message import Message

Rows: TypeAlias = Sequence[Sequence[Button]]
_ROW_WIDTH, _GAP, _PADDING = 302, 8, 24
"""These are pixels, on a screen 390 wide."""
_NUMBERS_A_ROW = 5
"""Piles' numbers are narrow enough for Discord's limit."""
_WORD_WIDTH, _LETTERS_A_WORD = 95, 13
"""This much is allowed for a label that is yet to be translated, and twice for a long one."""
_LETTER_WIDTH = 9
_SIGN_WIDTHS = {" ": 4, "↻": 14, "→": 14, "Q": 11, **dict.fromkeys(SUIT_SIGNS, 17)}
_EMOJI_WIDTH = 11
"""A card's button is this much wider when its suit is an emoji."""


def grid(buttons: Sequence[Button], height: int, lead: Sequence[Button] = ()) -> Rows | None:
    """Fill exactly `height` rows, the last of which begins with `lead`, or return None."""
    count = len(buttons)
    if not height or count > height * _NUMBERS_A_ROW:
        return None if buttons or lead else []
    layouts = []
    for cuts in combinations(range(1, count + bool(lead)), height - 1):
        *upper, last = (buttons[start:end] for start, end in pairwise((0, *cuts, count)))
        if (lead or last) and all(map(fits, rows := [*upper, [*lead, *last]])):
            layouts.append(rows)
    return min(reversed(layouts), key=lambda rows: sum(len(row) ** 2 for row in rows), default=None)


def fits(row: Sequence[Button]) -> bool:
    width = sum(_width_of(button.label) + _GAP for button in row) - _GAP
    are_numbers = all(button.label.isalnum() and len(button.label) <= 2 for button in row)
    return len(row) <= (_NUMBERS_A_ROW if are_numbers else BUTTONS_A_ROW) and width <= _ROW_WIDTH


@lru_cache(maxsize=1024, typed=True)
def _width_of(label: str) -> int:
    emoji = _EMOJI_WIDTH * any(sign in label for sign in SUIT_SIGNS)
    if isinstance(label, Message):
        return _WORD_WIDTH * (2 if len(label) > _LETTERS_A_WORD else 1) + emoji
    return _PADDING + emoji + sum(_SIGN_WIDTHS.get(sign, _LETTER_WIDTH) for sign in label)
