"""A move's worth is judged by the face-up cards alone.

*Progress* can never be taken back by another move, so a game holds only so much of it. *Tidying*
can be taken back, but no tidying move undoes another. Hints rest on both facts to avoid circles.
"""

from engine.building.play import run_length, wanted_home
from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card
from engine.moves import DRAW, Area, Move
from engine.piles import is_pointless, moved_card
from engine.position import Position

LEVELS_A_SPACE = 3
"""The last space is for the six lowest ranks, and each further one opens it to three more."""


def turns_a_card(position: Position, move: Move) -> bool:
    area, slot = move.source
    return (
        area is Area.COLUMN
        and 0 < position.face_down[slot] == len(position.columns[slot]) - move.size
    )


def is_progress(rules: BuildingRules, position: Position, move: Move) -> bool:
    """Tell whether a move cannot be taken back, or sends a card home for the first time.

    The former turn a card, play from the waste, or lift a card off one that it does not build on.
    """
    if move.source.area is Area.WASTE or turns_a_card(position, move):
        return True
    card, beneath = moved_card(rules, position, move), _beneath(position, move)
    if beneath is not None and card not in rules.holds[beneath]:
        return True
    if move.target.area is Area.FOUNDATION:
        return card not in position.borrowed
    return _completes_run(rules, position, move)


def is_tidying(rules: BuildingRules, position: Position, move: Move) -> bool:
    """Tell whether a move returns a borrowed card, frees a cell or column, or joins two runs."""
    if move.target.area is Area.FOUNDATION:
        return True
    if move.source.area is Area.FOUNDATION or _parks(position, move):
        return False
    beneath = _beneath(position, move)
    if beneath is None:
        return True
    card = moved_card(rules, position, move)
    return _joins(rules, position, move) and card not in rules.carries[beneath]


def stock_is_undealable(rules: BuildingRules, position: Position, leaving: int = 0) -> bool:
    """Tell whether too few cards are left to fill every column, so the stock can never be dealt."""
    if rules.draw or not position.stock:
        return False
    return sum(map(len, position.columns)) - leaving < len(position.columns)


def makes_stock_undealable(rules: BuildingRules, position: Position, move: Move) -> bool:
    return _completes_run(rules, position, move) and stock_is_undealable(rules, position, SUIT_SIZE)


def merit(rules: BuildingRules, position: Position, move: Move) -> int:
    """Rank a move among the position's others. Above zero, it is useful.

    Useful moves never lead in a circle. One that is no progress returns a borrowed card, uncovers
    a card that can go home, or tidies; and it never covers a card that can go home.
    """
    if move == DRAW:
        return 0
    if makes_stock_undealable(rules, position, move):
        return -60
    if move.source.area is Area.FOUNDATION or is_pointless(position, move):
        return -50
    if move.target.area is Area.FOUNDATION or _completes_run(rules, position, move):
        return 100
    if _parks(position, move):
        return _parking_merit(rules, position, move)
    joins = 8 * _joins(rules, position, move)
    if turns_a_card(position, move):
        return 70 + joins + position.face_down[move.source.slot]
    if is_progress(rules, position, move):
        return 40 + joins
    if _can_go_home(rules, position, position.columns[move.target.slot][-1]):
        return move.size - 30
    if is_tidying(rules, position, move):
        return 40 + joins
    return 20 if _frees_a_card_for_home(rules, position, move) else move.size - 30


def _parking_merit(rules: BuildingRules, position: Position, move: Move) -> int:
    if turns_a_card(position, move):
        return 30 + position.face_down[move.source.slot]
    if move.source.area is Area.WASTE and not _deserves_a_space(rules, position):
        return -5
    if move.source.area is Area.WASTE or _frees_a_card_for_home(rules, position, move):
        return 10 + (move.target.area is Area.CELL)
    if move.target.area is Area.CELL:
        return -12  # A lone card takes a cell before a column, but a whole run takes the column.
    return 2 * min(move.size, 3) - 15 if is_progress(rules, position, move) else move.size - 45


def _deserves_a_space(rules: BuildingRules, position: Position) -> bool:
    """Judge the waste's top card. With one pass through the stock, a space is precious.

    It is well spent on a card that is wanted too soon to be buried, or that covers one which plays.
    """
    if rules.redeals or not position.stock:
        return True
    *under, card = position.waste
    if rules.level(card) < LEVELS_A_SPACE * (position.columns.count(b"") + 1):
        return True
    hosts = (card, *(column[-1] for column in position.columns if column))
    return bool(under) and (
        _can_go_home(rules, position, under[-1])
        or any(under[-1] in rules.holds[host] for host in hosts)
    )


def _beneath(position: Position, move: Move) -> Card | None:
    if move.source.area is not Area.COLUMN:
        return None
    column = position.columns[move.source.slot]
    return column[-move.size - 1] if len(column) > move.size else None


def _parks(position: Position, move: Move) -> bool:
    """Tell whether a move goes to a cell or an empty column."""
    area, slot = move.target
    return area is Area.CELL or (area is Area.COLUMN and not position.columns[slot])


def _joins(rules: BuildingRules, position: Position, move: Move) -> bool:
    """Tell whether the cards will move as one with the card that they land on."""
    if move.target.area is not Area.COLUMN or _parks(position, move):
        return False
    host = position.columns[move.target.slot][-1]
    return moved_card(rules, position, move) in rules.carries[host]


def _completes_run(rules: BuildingRules, position: Position, move: Move) -> bool:
    return (
        rules.foundations.whole_runs
        and _joins(rules, position, move)
        and run_length(rules, position, move.target.slot) + move.size == SUIT_SIZE
    )


def _frees_a_card_for_home(rules: BuildingRules, position: Position, move: Move) -> bool:
    return _can_go_home(rules, position, _beneath(position, move))


def _can_go_home(rules: BuildingRules, position: Position, card: Card | None) -> bool:
    return any(card == wanted for _, wanted in wanted_home(rules, position))
