"""A FreeCell position as its players post it: freecell-solver's text, a column to a line."""

import re
from collections import Counter
from itertools import zip_longest

from engine.cards import RANK_LABELS, Cards, format_cards, parse_cards
from engine.deals import Deal
from engine.games import FREECELL
from engine.message import _
from engine.position import Position

_SUITS = "SHDC"
_PLAIN = str.maketrans("♠♤♥♡♦♢♣♧,;|>", "SSHHDDCC    ", "\N{VARIATION SELECTOR-16}")
_CARD = re.compile(r"\b(?:10|[2-9ATJQK])[SHDC]\b")
_NEARLY_A_CARD = re.compile(r"\W*(?:\d\d?|[ATJQK])[SHDC]\W*")
_FOUNDATIONS = re.compile(r"(?:FOUNDATIONS?|FOUNDS)\b\s*:?(.*)")
_CELLS = re.compile(r"(?:FREE ?CELLS?|CELLS|FC)\b\s*:?(.*)")
_SLOT = re.compile(r"-+|[^-\s]+")
_COLUMN_LABEL = re.compile(r"^(?:(?:COL(?:UMN)?\s*)?[1-8]\s*[:.)]|:)")
_HEIGHT = re.compile(r"([SHDC])-(10|[02-9ATJQK])|(10|[2-9ATJQK])([SHDC])")
_SNIFFED = 2000
_LONGEST_COLUMN = 19
"""Seven that were dealt, ending in a King, and a run down to the Ace."""
_ROWS_OF_A_DEAL = [8] * 6 + [4]


def looks_like_board(text: str) -> bool:
    """Whether text holds cards and no JSON, so that what is wrong with it is a board's fault."""
    if "{" in text or '"deck"' in text:
        return False
    return len(_CARD.findall(text[:_SNIFFED].translate(_PLAIN).upper())) > 1


def parse_board(text: str) -> Position:
    """Read a board, or raise a ValueError that names what is wrong with it."""
    columns: list[Cards] = []
    slots: list[Cards] = []
    heights = (0,) * len(_SUITS)
    for line in _lines(text):
        if found := _FOUNDATIONS.match(line):
            heights = _heights(found[1])
        elif found := _CELLS.match(line):
            if not _is_remark(found[1].replace("-", " ")):
                slots += (parse_cards(slot.strip("-")) for slot in _SLOT.findall(found[1]))
        elif not _is_remark(column := _COLUMN_LABEL.sub("", line)):
            columns.append(parse_cards(column))
    cells = b"".join(slots)
    _check_shape(columns, cells)
    if len(slots) > FREECELL.cells:  # Then some of the dashes were only separators.
        slots = list(filter(None, slots))
    runs = zip(FREECELL.foundation_runs, heights, strict=True)
    _check_pack(b"".join((*columns, cells, *(run[:height] for run, height in runs))))
    width = len(FREECELL.tableau.deal)
    return Position(
        columns=(*columns, *[b""] * (width - len(columns))),
        face_down=(0,) * width,
        foundations=heights,
        cells=(*slots, *[b""] * (FREECELL.cells - len(slots))),
    )


def format_board(position: Position) -> str:
    ranks = ("0", *RANK_LABELS)
    homes = (f"{suit}-{ranks[n]}" for suit, n in zip(_SUITS, position.foundations, strict=True))
    cells = (format_cards(cell) or "-" for cell in position.cells)
    columns = (f": {format_cards(column)}".strip() for column in position.columns)
    return "\n".join(
        (" ".join(("Foundations:", *homes)), " ".join(("Freecells:", *cells)), *columns)
    )


def deal_of_board(board: Position) -> Deal:
    """An opening is the deck that deals it. Any other board is kept beside a deck of its cards."""
    if board.won:
        raise ValueError(_("That board is already won."))
    rows = zip_longest(*board.columns)
    dealt = bytes(card for row in rows for card in row if card is not None)
    deck = dealt + bytes(card for card in FREECELL.pack if card not in dealt)
    return Deal(deck, board=None if FREECELL.opening(deck) == board else board)


def _lines(text: str) -> list[str]:
    """In capitals, without empty lines, comments or the fences of a code block."""
    lines = (line.strip(" \t`") for line in text.translate(_PLAIN).upper().splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _is_remark(text: str) -> bool:
    """Whether most words are too unlike cards to be mistyped ones. "As" and "Ah" look like both."""
    words = text.split()
    return 2 * sum(bool(_NEARLY_A_CARD.fullmatch(word)) for word in words) < len(words)


def _heights(text: str) -> tuple[int, ...]:
    heights = dict.fromkeys(_SUITS, 0)
    for word in text.split():
        if not (found := _HEIGHT.fullmatch(word)):
            raise ValueError(
                _("{word} is not a foundation. Write them like H-5 C-A S-0.", word=word[:20])
            )
        rank = (found[2] or found[3]).replace("T", "10")
        heights[found[1] or found[4]] = ("0", *RANK_LABELS).index(rank)
    return tuple(heights.values())


def _check_shape(columns: list[Cards], cells: Cards) -> None:
    if list(map(len, columns)) == _ROWS_OF_A_DEAL:
        raise ValueError(_("These look like the deal's rows. Write one column to a line."))
    if len(columns) > len(FREECELL.tableau.deal):
        raise ValueError(_("The board has {count} columns, not 8.", count=len(columns)))
    if (longest := max(map(len, columns), default=0)) > _LONGEST_COLUMN:
        raise ValueError(
            _("No column can hold {count} cards. Write one column to a line.", count=longest)
        )
    if len(cells) > FREECELL.cells:
        raise ValueError(_("The board has {count} cards in its 4 cells.", count=len(cells)))


def _check_pack(cards: Cards) -> None:
    have, need = Counter(cards), Counter(FREECELL.pack)
    doubled, missing = (format_cards(bytes(wrong)) for wrong in (have - need, need - have))
    if doubled and missing:
        raise ValueError(
            _("The board repeats {doubled}, and lacks {missing}.", doubled=doubled, missing=missing)
        )
    if doubled:
        raise ValueError(_("The board repeats {doubled}.", doubled=doubled))
    if missing:
        raise ValueError(_("The board lacks {missing}.", missing=missing))
