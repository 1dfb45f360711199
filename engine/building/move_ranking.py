"""A move's worth is judged by the face-up cards alone.

*Progress* can never be taken back by another move, so a game holds only so much of it. *Tidying*
can be taken back, but no tidying move undoes another. Hints rest on both facts to avoid circles.
"""

from engine.building.play import run_length, wanted_home
from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card
from engine.moves import DRAW, WASTE, Area, Move, takes_back
from engine.piles import cards_in, is_pointless
from engine.position import Position

LEVELS_A_SPACE = 3
"""The last space is for the six lowest ranks, and each further one opens it to three more."""


class Effect:
    """An effect says what a card move does to the table."""

    def __init__(self, rules: BuildingRules, position: Position, move: Move) -> None:
        source, target, size = move
        pile, there = cards_in(rules, position, source), cards_in(rules, position, target)
        card, left = pile[-size], len(pile) - size if source.area is Area.COLUMN else 0
        self.beneath = beneath = pile[left - 1] if left else None
        self.turns_a_card = left > 0 and left == position.face_down[source.slot]
        self.goes_home = target.area is Area.FOUNDATION
        self.parks = not (self.goes_home or there)
        """The move goes to a cell or an empty column."""
        self.joins = bool(there) and not self.goes_home and card in rules.carries[there[-1]]
        """The cards will move as one with the card that they land on."""
        self.completes_a_run = (
            rules.foundations.whole_runs
            and self.joins
            and run_length(rules, position, target.slot) + size == SUIT_SIZE
        )
        self.is_fatal = self.completes_a_run and stock_is_undealable(rules, position, SUIT_SIZE)
        """The run that leaves takes so many cards that the stock can never be dealt."""
        self.is_progress = (
            source == WASTE
            or self.turns_a_card
            or (beneath is not None and card not in rules.holds[beneath])
            or (self.goes_home and card not in position.borrowed)
            or self.completes_a_run
        )
        frees_a_pile = beneath is None and not (self.parks or takes_back(move))
        mends_a_run = self.joins and beneath is not None and card not in rules.carries[beneath]
        self.is_tidying = self.goes_home or frees_a_pile or mends_a_run


def is_progress(rules: BuildingRules, position: Position, move: Move) -> bool:
    return Effect(rules, position, move).is_progress


def stock_is_undealable(rules: BuildingRules, position: Position, leaving: int = 0) -> bool:
    """Tell whether too few cards are left to fill every column, so the stock can never be dealt."""
    if rules.draw or not position.stock:
        return False
    return sum(map(len, position.columns)) - leaving < len(position.columns)


def merit(rules: BuildingRules, position: Position, move: Move) -> int:
    """Useful moves never lead in a circle.

    One that is no progress returns a borrowed card, uncovers a card that can go home, or tidies;
    and it never covers a card that can go home.
    """
    if move == DRAW:
        return 0
    if takes_back(move) or is_pointless(position, move):
        return -50
    effect = Effect(rules, position, move)
    joins = 8 * effect.joins
    if effect.goes_home or effect.completes_a_run:
        return -60 if effect.is_fatal else 100
    if effect.turns_a_card:
        return position.face_down[move.source.slot] + (30 if effect.parks else 70 + joins)
    if effect.parks:
        return _parking_merit(rules, position, move, effect)
    host = position.columns[move.target.slot][-1]
    if not effect.is_progress and _can_go_home(rules, position, host):
        return move.size - 30
    if effect.is_progress or effect.is_tidying:
        return 40 + joins
    return 20 if _can_go_home(rules, position, effect.beneath) else move.size - 30


def _parking_merit(rules: BuildingRules, position: Position, move: Move, effect: Effect) -> int:
    if move.source == WASTE and not _deserves_a_space(rules, position):
        return -5
    if move.source == WASTE or _can_go_home(rules, position, effect.beneath):
        return 10 + (move.target.area is Area.CELL)
    if move.target.area is Area.CELL:
        return -12  # A lone card takes a cell before a column, but a whole run takes the column.
    return 2 * min(move.size, 3) - 15 if effect.is_progress else move.size - 45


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


def _can_go_home(rules: BuildingRules, position: Position, card: Card | None) -> bool:
    return any(card == wanted for _, wanted in wanted_home(rules, position))
