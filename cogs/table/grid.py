"""Fitting buttons into a fixed number of rows on a phone, so that a table keeps its height."""

from collections.abc import Sequence

from cogs.common.parts import BUTTONS_A_ROW, Button, Row
from engine.message import Message

_ROW_WIDTH, _GAP, _PADDING = 302, 8, 24
"""In pixels, on a screen 390 wide."""
_NUMBERS_A_ROW = 5
"""Piles' numbers are narrow enough for Discord's limit."""
_WORD_WIDTH = 95
"""Allowed for a label that is yet to be translated."""
_LETTER_WIDTH = 9
_SIGN_WIDTHS = {" ": 4, "↻": 14, "Q": 11, **dict.fromkeys("♥♦♤♧", 17)}


def grid(cards: Sequence[Button], others: Sequence[Button], height: int) -> list[Row] | None:
    """The others get a row to themselves if one is free. None if they do not all fit.

    There are fewer rows than `height` only if there are fewer buttons.
    """
    rows = [*_wrapped(cards), *_wrapped(others)]
    if len(rows) > height:
        rows = _wrapped([*cards, *others])
    if len(rows) > height:
        return None
    while len(rows) < min(height, len(cards) + len(others)):
        index = next(index for index, row in enumerate(rows) if len(row) > 1)
        half = (len(rows[index]) + 1) // 2
        rows[index : index + 1] = rows[index][:half], rows[index][half:]
    return list(map(Row, rows))


def _wrapped(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and _fits([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def _fits(row: Sequence[Button]) -> bool:
    width = sum(_width_of(button.label) + _GAP for button in row) - _GAP
    are_numbers = all(button.label.isalnum() and len(button.label) <= 2 for button in row)
    return len(row) <= (_NUMBERS_A_ROW if are_numbers else BUTTONS_A_ROW) and width <= _ROW_WIDTH


def _width_of(label: str) -> int:
    if isinstance(label, Message):
        return _WORD_WIDTH
    return _PADDING + sum(_SIGN_WIDTHS.get(sign, _LETTER_WIDTH) for sign in label)
