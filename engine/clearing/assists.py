"""The seen cards of a clearing game show its good moves, safe ones, idle draws and dead ends."""

from engine.cards import UNSEEN, Card
from engine.clearing.play import advance, can_draw, card_moves, uncovered_by
from engine.clearing.rules import ClearingRules
from engine.moves import DISCARDS, DRAW, Area, Line, Move
from engine.position import Position


def merit(rules: ClearingRules, position: Position, move: Move) -> int:
    """A move is useful if it takes a card from the spread."""
    piles = rules.lifts(move)
    if cleared := sum(pile.area is Area.COLUMN for pile in piles):
        alone = move.target == DISCARDS
        return 20 * alone + 10 * cleared + len(uncovered_by(rules, position, *piles))
    return int(move.target == DISCARDS)


def safe_move(rules: ClearingRules, position: Position) -> Move | None:
    """Find a card of the spread that needs no partner."""
    moves = card_moves(rules, position)
    return next((m for m in moves if m.target == DISCARDS and m.source.area is Area.COLUMN), None)


def skip(rules: ClearingRules, position: Position) -> Line:
    """Draw once, and again for as long as that is the only legal move."""
    line: Line = ()
    while can_draw(rules, position) and not (line and card_moves(rules, position)):
        position, line = advance(rules, position, DRAW), (*line, DRAW)
    return line


def is_stuck(rules: ClearingRules, position: Position) -> bool:
    """Tell whether no card can move, now or after any draws. An unseen card may be one that can."""
    if position.won or UNSEEN in position.stock:
        return False
    while not card_moves(rules, position):
        if not can_draw(rules, position):
            return True
        position = advance(rules, position, DRAW)
    return False


def stranded_card(rules: ClearingRules, position: Position) -> Card | None:
    """Find a card whose partners are all gone, or lie over it or under it."""
    for slot, pile in enumerate(position.columns if rules.in_pairs else ()):
        tied = _linked(rules.covers, slot) | _linked(rules.beneath, slot)
        useless = position.discards + b"".join(position.columns[other] for other in tied)
        for card in pile:
            partners = [other for other in rules.pack if rules.match(card, other)]
            if partners and all(partner in useless for partner in partners):
                return card
    return None


def _linked(links: tuple[tuple[int, ...], ...], slot: int) -> set[int]:
    return set(links[slot]).union(*(_linked(links, other) for other in links[slot]))
