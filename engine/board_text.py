"""The cards are picked out of a board as players type it, before its game is known."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from engine.cards import RANK_LABELS, Cards, parse_cards
from engine.games import GAME_NAMES
from engine.message import _, words_of

SUITS = "SHDC"
_PLAIN = str.maketrans("♠♤♥♡♦♢♣♧>", "SSHHDDCC ", '"\N{VARIATION SELECTOR-16}')
_SEPARATOR = re.compile(r" *[,;|\t] *")
_CARD = re.compile(r"\b(?:10|[2-9ATJQK])[SHDC]\b")
_NEARLY_A_CARD = re.compile(r"\W*(?:\d\d?|[ATJQK])[SHDC]\W*")
_GAP = re.compile(r"[-–—_.]+")
_FOUNDATIONS = re.compile(r"\s*(?:FOUNDATIONS?|FOUNDS)\b\s*:?(.*)")
_CELLS = re.compile(r"\s*(?:FREE ?CELLS?|CELLS|FC)\b\s*:?(.*)")
_SLOT = re.compile(r"-+|[^-\s]+")
_HEIGHT = re.compile(r"([SHDC])-(10|[02-9ATJQK])|(10|[2-9ATJQK])([SHDC])")
_LABEL = re.compile(
    r"""\s*(?:
        (?P<COLUMNS> COL(?:UMN)?\s*[1-8]\s*[:.)] | : )
      | (?P<ROWS> ROW\s*\d\d?\s*[:.)] )
      | (?P<STOCK> STOCK|DECK|TALON|DRAW ) (?:\s?PILE)?\b\s*:?
      | (?P<WASTE> WASTE|DISCARD ) (?:\s?PILE)?\b\s*:?
      | \d\d?\s*[:.)] | (?:TABLEAU|PYRAMID|(?:TRI-?)?PEAKS)\s*:
    )""",
    re.VERBOSE,
)
_DIRECTION = re.compile(r"(?:# ?)?(?:FREE ?CELL[\s#\d]*)?(?:IN |BY )?(ROWS|COLUMNS)\.?")
"""With a colon, "Columns:" is only a caption, and may well stand above rows."""
_LONGEST_HEADING = 4
"""A line of more words is chatter, and may mention any game."""
_SNIFFED = 2000


class Part(Enum):
    """A label says which of these the cards after it are."""

    COLUMNS = "COLUMNS"
    ROWS = "ROWS"
    STOCK = "STOCK"
    WASTE = "WASTE"


class BadLine(ValueError):
    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.line = line


class Slot(NamedTuple):
    """A slot holds a card, or none for a dash, and knows how far along its line it was typed."""

    card: Cards
    offset: int


def cards_of(slots: list[Slot]) -> Cards:
    return b"".join(slot.card for slot in slots)


@dataclass
class BoardText:
    game: str | None = None
    """A heading may name the game, and a line of cells or foundations means FreeCell."""
    direction: Part | None = None
    """A heading or the labels may say whether lines are rows or columns."""
    lines: list[list[Slot]] = field(default_factory=list)
    stock: Cards = b""
    waste: Cards = b""
    awaited: Part | None = None
    """A label that stands alone on its line speaks for the next line of cards."""
    cells: list[Cards] = field(default_factory=list)
    heights: tuple[int, ...] = (0,) * len(SUITS)


def looks_like_board(text: str) -> bool:
    """Tell whether text holds cards and no JSON, so that any fault in it is a board's."""
    if "{" in text or '"deck"' in text:
        return False
    return len(_CARD.findall(text[:_SNIFFED].translate(_PLAIN).upper())) > 1


def scan_board(text: str) -> BoardText:
    """Raise `BadLine` for a word that should have been a card or a foundation."""
    board = BoardText()
    for number, typed in enumerate(text.translate(_PLAIN).upper().splitlines(), 1):
        line = _SEPARATOR.sub("\t", typed.strip("`")).expandtabs()
        try:
            if not line.lstrip().startswith("#"):
                _scan_line(board, line)
            _scan_heading(board, line)
        except ValueError as error:
            raise BadLine(words_of(error), number) from None
    return board


def _scan_line(board: BoardText, line: str) -> None:
    if found := _FOUNDATIONS.match(line):
        board.game, board.heights = "freecell", _heights(found[1])
    elif found := _CELLS.match(line):
        if not _is_remark(found[1].replace("-", " ")):
            board.game = "freecell"
            board.cells += (parse_cards(slot.strip("-")) for slot in _SLOT.findall(found[1]))
    else:
        label = _LABEL.match(line)
        part = Part(label.lastgroup) if label and label.lastgroup else None
        start = label.end() if label else 0
        if not _is_remark(line[start:]):
            _add_cards(board, _slots(line, start), part, is_numbered=line.lstrip()[:1].isdigit())


def _add_cards(
    board: BoardText, slots: list[Slot], part: Part | None, *, is_numbered: bool
) -> None:
    if not slots and part in (Part.STOCK, Part.WASTE):
        board.awaited = part
        return
    if slots:
        part, board.awaited = part or board.awaited, None
    if part is Part.WASTE:
        board.waste += cards_of(slots)
    elif part is Part.STOCK:
        board.stock += cards_of(slots)
    elif cards_of(slots) or part or is_numbered:
        board.lines.append(slots)
        board.direction = part or board.direction


def _scan_heading(board: BoardText, line: str) -> None:
    words = re.findall(r"[A-Z]+", line)
    if len(words) > _LONGEST_HEADING or _CARD.search(line):
        return
    for game in GAME_NAMES:
        if game.upper().replace("-", "") in "".join(words):
            board.game = board.game or game
    if found := _DIRECTION.fullmatch(line.strip()):
        board.direction = Part(found[1])


def _slots(line: str, start: int) -> list[Slot]:
    return [
        Slot(b"" if _GAP.fullmatch(word[0]) else parse_cards(word[0]), word.start())
        for word in re.finditer(r"\S+", line[start:])
    ]


def _is_remark(text: str) -> bool:
    """Most of a remark's words are too unlike cards to be mistyped ones, as "As" and "Ah" are."""
    words = [word for word in text.split() if not _GAP.fullmatch(word)]
    return 2 * sum(bool(_NEARLY_A_CARD.fullmatch(word)) for word in words) < len(words)


def _heights(text: str) -> tuple[int, ...]:
    heights = dict.fromkeys(SUITS, 0)
    for word in text.split():
        if not (found := _HEIGHT.fullmatch(word)):
            raise ValueError(
                _("{word} is not a foundation. Write them like H-5 C-A S-0.", word=word[:20])
            )
        rank = (found[2] or found[3]).replace("T", "10")
        heights[found[1] or found[4]] = ("0", *RANK_LABELS).index(rank)
    return tuple(heights.values())
