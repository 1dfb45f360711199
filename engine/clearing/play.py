"""These functions deal a clearing game, and find and make its moves."""

from itertools import combinations

from engine.cards import Cards
from engine.clearing.rules import ClearingRules
from engine.moves import DISCARDS, DRAW, UPCARD, WASTE, Area, Move, Pile
from engine.piles import cards_in
from engine.position import Position, Streak


def opening(rules: ClearingRules, deck: Cards) -> Position:
    dealt = len(rules.spread)
    first, stock = deck[dealt : dealt + 1], deck[dealt + 1 :]
    position = Position(
        columns=tuple(bytes([card]) for card in deck[:dealt]),
        face_down=tuple(int(rules.face_down and bool(covers)) for covers in rules.covers),
        stock=stock,
    )
    return position._replace(upcard=first) if rules.in_pairs else position._replace(waste=first)


def card_moves(rules: ClearingRules, position: Position) -> list[Move]:
    """A pair is listed once, though either of its cards may be laid on the other."""
    free = {pile: cards_in(rules, position, pile)[-1] for pile in rules.open_piles(position)}
    if not rules.in_pairs:
        top = position.waste[-1]
        return [Move(pile, WASTE) for pile, card in free.items() if rules.match(card, top)]
    alone = [Move(pile, DISCARDS) for pile, card in free.items() if rules.goes_alone(card)]
    return alone + [Move(a, b) for a, b in combinations(free, 2) if rules.match(free[a], free[b])]


def can_draw(rules: ClearingRules, position: Position) -> bool:
    turns_over = position.waste and position.passes_done + 1 < rules.passes
    return bool(position.stock or position.upcard or turns_over)


def advance(rules: ClearingRules, position: Position, move: Move) -> Position:
    if move == DRAW:
        return _draw(rules, position)
    cards = b""
    for pile in rules.lifts(move):
        cards += cards_in(rules, position, pile)[-1:]
        position = _lift(rules, position, pile)
    if rules.in_pairs:
        return position._replace(discards=position.discards + cards)
    run, longest = position.streak
    streak = Streak(run + 1, max(longest, run + 1))
    return position._replace(waste=position.waste + cards, streak=streak)


def uncovered_by(rules: ClearingRules, position: Position, *piles: Pile) -> set[int]:
    """Find the places that would be free, were the cards in these piles to go."""
    gone = {pile.slot for pile in piles if pile.area is Area.COLUMN}
    return {
        under
        for slot in gone
        for under in rules.beneath[slot]
        if all(cover in gone or not position.columns[cover] for cover in rules.covers[under])
    }


def _draw(rules: ClearingRules, position: Position) -> Position:
    stock, upcard, waste = position.stock, position.upcard, position.waste
    if not rules.in_pairs:
        streak = position.streak._replace(current=0)
        return position._replace(stock=stock[1:], waste=waste + stock[:1], streak=streak)
    if upcard:
        return position._replace(stock=stock[1:], upcard=stock[:1], waste=waste + upcard)
    return position._replace(
        stock=waste[1:],
        upcard=waste[:1],
        waste=b"",
        stock_seen=True,
        passes_done=position.passes_done + 1,
    )


def _lift(rules: ClearingRules, position: Position, pile: Pile) -> Position:
    if pile == WASTE:
        return position._replace(waste=position.waste[:-1])
    if pile == UPCARD:
        return position._replace(upcard=position.stock[:1], stock=position.stock[1:])
    columns, face_down = list(position.columns), list(position.face_down)
    columns[pile.slot] = b""
    for slot in uncovered_by(rules, position, pile):
        face_down[slot] = 0
    return position._replace(columns=tuple(columns), face_down=tuple(face_down))
