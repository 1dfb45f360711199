"""A FreeCell position may be typed with a column or a row to each line."""

from itertools import pairwise

from engine.board_text import SUITS, BoardText, Part, Slot, cards_of
from engine.cards import RANK_LABELS, Cards, format_cards, is_red, rank_of
from engine.games import FREECELL
from engine.message import _
from engine.position import Position

_WIDTH, _DEALT = len(FREECELL.tableau.deal), max(FREECELL.tableau.deal)
_LONGEST_COLUMN = 19
"""Seven cards were dealt, the last a King, and a run leads down to the Ace."""
_ROWS_OF_A_DEAL = [8] * 6 + [4]


def position_of(board: BoardText) -> Position:
    """Raise a ValueError if the shape is wrong, or could be read in two ways."""
    slots = board.cells
    if (count := len(b"".join(slots))) > FREECELL.cells:
        raise ValueError(_("The board has {count} cards in its 4 cells.", count=count))
    if len(slots) > FREECELL.cells:  # Then some of the dashes were only separators.
        slots = list(filter(None, slots))
    columns = _columns_of(board)
    if len(columns) > _WIDTH:
        raise ValueError(_("The board has {count} columns, not 8.", count=len(columns)))
    if (longest := max(map(len, columns), default=0)) > _LONGEST_COLUMN:
        raise ValueError(
            _("No column can hold {count} cards. Write one column to a line.", count=longest)
        )
    return Position(
        columns=(*columns, *[b""] * (_WIDTH - len(columns))),
        face_down=(0,) * _WIDTH,
        foundations=board.heights,
        cells=(*slots, *[b""] * (FREECELL.cells - len(slots))),
    )


def format_board(position: Position) -> str:
    """Write freecell-solver's text, whose colons leave no doubt that lines are columns."""
    ranks = ("0", *RANK_LABELS)
    homes = (f"{suit}-{ranks[n]}" for suit, n in zip(SUITS, position.foundations, strict=True))
    cells = (format_cards(cell) or "-" for cell in position.cells)
    columns = (f": {format_cards(column)}".strip() for column in position.columns)
    return "\n".join(
        (" ".join(("Foundations:", *homes)), " ".join(("Freecells:", *cells)), *columns)
    )


def could_be_freecell(board: BoardText) -> bool:
    lines = list(map(cards_of, board.lines))
    return bool(board.direction) or _taper(lines) or _could_arise(lines)


def _columns_of(board: BoardText) -> list[Cards]:
    lines = list(map(cards_of, board.lines))
    if board.direction is Part.COLUMNS or not (board.direction or _taper(lines)):
        return lines
    turned = _turned(board.lines)
    if not board.direction and len(lines) <= _WIDTH and _could_arise(lines):
        flush_left = [bytes(line[n] for line in lines if n < len(line)) for n in range(_WIDTH)]
        if not _could_arise(turned or flush_left):
            return lines
        if turned in (None, flush_left):
            raise ValueError(
                _("These lines could be rows or columns. Add a first line: rows, or columns.")
            )
    if turned is None:
        raise ValueError(
            _("I can't tell which column each card is in. Give each row 8 places, with -- in gaps.")
        )
    return turned


def _taper(lines: list[Cards]) -> bool:
    """Tell whether the lines have the shape of rows, each no longer than the one above."""
    lengths = [_WIDTH, *map(len, lines)]
    return len(lines) > 1 and lengths == sorted(lengths, reverse=True)


def _could_arise(columns: list[Cards]) -> bool:
    """In a real game, every card past a column's seventh was built on the one before it."""
    return all(
        rank_of(under) == rank_of(over) + 1 and is_red(under) != is_red(over)
        for column in columns
        for under, over in pairwise(column[_DEALT - 1 :])
    )


def _turned(rows: list[list[Slot]]) -> list[Cards] | None:
    """Turn rows into columns, unless some short row does not show where its gaps are."""
    if not (rows and rows[0]) or max(map(len, rows)) > _WIDTH:
        return None
    is_a_deal, heads = list(map(len, rows)) == _ROWS_OF_A_DEAL, _heads(rows[0])
    places = [_places(row, heads) for row in rows]
    if all(place == list(range(len(place))) for place in places):
        # A writer who closed up the gaps would have typed just the same.
        if not is_a_deal and len(set(map(len, rows))) > 1:
            return None
    elif is_a_deal and any(left == right for left, right in pairwise(places[-1])):
        places[-1] = list(range(len(rows[-1])))
    columns = [b""] * _WIDTH
    for depth, (row, place) in enumerate(zip(rows, places, strict=True)):
        for slot, column in zip(row, place, strict=True):
            if slot.card and len(columns[column]) != depth:
                return None
            columns[column] += slot.card
    return columns


def _heads(first_row: list[Slot]) -> dict[int, int]:
    """Map each offset in the first row to its column. A wide space there is an empty column."""
    offsets = [slot.offset for slot in first_row]
    pitch = min((right - left for left, right in pairwise(offsets)), default=1)
    columns = [0]
    for left, right in pairwise(offsets):
        columns.append(columns[-1] + (right - left) // pitch)
    if columns[-1] >= _WIDTH:
        columns = list(range(len(offsets)))
    indent = min(offsets[0] // pitch, _WIDTH - 1 - columns[-1])
    return {offset: column + indent for offset, column in zip(offsets, columns, strict=True)}


def _places(row: list[Slot], heads: dict[int, int]) -> list[int]:
    if len(row) == _WIDTH:
        return list(range(_WIDTH))
    return [min((abs(x - slot.offset), column) for x, column in heads.items())[1] for slot in row]
