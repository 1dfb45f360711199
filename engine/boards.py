"""A board, as players post it, is a FreeCell position or a deal of TriPeaks or Pyramid."""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from engine.board_text import BoardText, Part, cards_of, scan_board
from engine.cards import Cards, format_cards
from engine.deals import Deal
from engine.freecell_board import could_be_freecell, position_of
from engine.games import FREECELL, VARIANTS, find_rules
from engine.message import _
from engine.position import Position
from engine.variant import Variant

_SPREADS = [rules for rules in VARIANTS.values() if rules.places]


class Board(NamedTuple):
    """FreeCell is given as a position, and any other game as the deck that deals it."""

    rules: Variant
    deck: Cards = b""
    position: Position | None = None


def parse_board(text: str, game: str | None = None) -> Board:
    """Read a board, or raise a ValueError that names what is wrong or unclear in it."""
    board = scan_board(text)
    if (rules := _game_of(board, game or board.game)) is FREECELL:
        position, board.stock, board.waste = position_of(board), b"", b""  # FreeCell has neither.
        _check_pack(board)
        return Board(rules, position=position)
    _check_pack(board)
    if (deck := _deck_of(rules, board)) is None:
        raise ValueError(
            _(
                "Write {game} from the top, in rows of {rows} cards, and then the stock.",
                game=rules.name,
                rows=", ".join(map(str, _row_lengths(rules))),
            )
        )
    return Board(rules, deck)


def deal_of_board(board: Board) -> Deal:
    """An opening is the deck that deals it. Any other board is kept beside a deck of its cards."""
    if (position := board.position) is None:
        return Deal(board.deck)
    if position.won:
        raise ValueError(_("That board is already won."))
    rows = zip_longest(*position.columns)
    dealt = bytes(card for row in rows for card in row if card is not None)
    deck = dealt + bytes(card for card in FREECELL.pack if card not in dealt)
    return Deal(deck, board=None if FREECELL.opening(deck) == position else position)


def _game_of(board: BoardText, named: str | None) -> Variant:
    if named:
        if (rules := find_rules(named)) not in (FREECELL, *_SPREADS):
            raise ValueError(_("A board can be FreeCell, TriPeaks or Pyramid."))
        return rules
    if board.direction is not Part.COLUMNS:
        for rules in _SPREADS:
            if _first_row(rules, board) is not None:
                return rules
    if could_be_freecell(board) and not (board.stock or board.waste):
        return FREECELL
    _check_pack(board)
    raise ValueError(_("I can't tell the game. Add a first line: FreeCell, TriPeaks or Pyramid."))


def _row_lengths(rules: Variant) -> list[int]:
    return list(Counter(place.row for place in rules.places).values())


def _first_row(rules: Variant, board: BoardText) -> int | None:
    """Find the line on which the game's spread begins, since the stock may come first."""
    rows, lengths = _row_lengths(rules), [len(cards_of(line)) for line in board.lines]
    return next((n for n in range(len(lengths)) if lengths[n : n + len(rows)] == rows), None)


def _deck_of(rules: Variant, board: BoardText) -> Cards | None:
    """Return None unless the lines are the spread's rows, or the first holds all of it."""
    lines, has_waste = list(map(cards_of, board.lines)), bool(rules.any_opening.waste)
    if (first := _first_row(rules, board)) is not None:
        last = first + len(_row_lengths(rules))
        spread, rest = b"".join(lines[first:last]), [*lines[:first], board.stock, *lines[last:]]
    elif lines and len(lines[0]) in (len(rules.places), rules.size):
        spread, rest = lines[0], [board.stock, *lines[1:]]
    else:
        return None
    if has_waste and not board.waste:  # A card on a line of its own starts the waste.
        rest.sort(key=lambda line: len(line) != 1)
    deck = spread + board.waste + b"".join(rest)
    return deck if len(board.waste) <= has_waste and len(deck) == rules.size else None


def _check_pack(board: BoardText) -> None:
    runs = zip(FREECELL.foundation_runs, board.heights, strict=True)
    piles = (*map(cards_of, board.lines), *board.cells, *(run[:height] for run, height in runs))
    have, need = Counter(b"".join((*piles, board.stock, board.waste))), Counter(FREECELL.pack)
    doubled, missing = (format_cards(bytes(wrong)) for wrong in (have - need, need - have))
    if doubled and missing:
        raise ValueError(
            _("The board repeats {doubled}, and lacks {missing}.", doubled=doubled, missing=missing)
        )
    if doubled:
        raise ValueError(_("The board repeats {doubled}.", doubled=doubled))
    if missing:
        raise ValueError(_("The board lacks {missing}.", missing=missing))
