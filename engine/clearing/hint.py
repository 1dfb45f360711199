"""Hint for clearing games uses the seen cards alone. No move can be undone, so none circles."""

from engine.advice import Advice, Why
from engine.clearing.pairs import Pairing
from engine.clearing.rules import ClearingRules
from engine.moves import DRAW, Move
from engine.piles import unseen_cards
from engine.position import Position, Seen, with_unseen
from engine.search.stepwise import run, within

SEARCH_STEPS = 400
"""The budget counts steps, not time, so the same table gets the same hint."""
TURNED_WORTH, FREE_WORTH = 0.7, 0.3
"""A card turned up and a rank on offer are worth so much, where a card cleared is worth 1."""


def advise(rules: ClearingRules, seen: Seen) -> Advice | None:
    if seen.won or rules.is_stuck(seen):
        return None
    moves = sorted(rules.card_moves(seen), key=lambda move: -rules.merit(seen, move))
    if not moves:
        return Advice((DRAW,), Why.DRAW)
    move = (_best_pair if rules.in_pairs else _start_of_best_run)(rules, seen, moves)
    return Advice((move,), _reason(rules, seen, move))


def _reason(rules: ClearingRules, seen: Seen, move: Move) -> Why:
    if move == DRAW:
        return Why.NEEDED
    if rules.uncovered_by(seen, move):
        return Why.FREES
    runs_on = not rules.in_pairs and rules.card_moves(rules.advance(seen, move))
    return Why.STARTS_RUN if runs_on else Why.CLEARS


def _start_of_best_run(rules: ClearingRules, seen: Seen, moves: list[Move]) -> Move:
    worths: dict[object, float] = {}

    def best_from(position: Position) -> float:
        if (key := (position.columns, position.waste[-1])) not in worths:
            onward = (rules.advance(position, move) for move in rules.card_moves(position))
            worths[key] = max(map(best_from, onward), default=0) or _worth(rules, position)
        return worths[key]

    return max(moves, key=lambda move: best_from(rules.advance(seen, move)))


def _worth(rules: ClearingRules, position: Position) -> float:
    free = {position.columns[pile.slot][0] for pile in rules.open_piles(position)}
    turned = position.face_down.count(0) - position.cards_home
    return position.cards_home * (1 + TURNED_WORTH) + turned * TURNED_WORTH + FREE_WORTH * len(free)


def _best_pair(rules: ClearingRules, seen: Seen, moves: list[Move]) -> Move:
    """Follow the solver once every card has been seen. Until then, strand no card."""
    guess = with_unseen(seen, unseen_cards(rules, seen))
    if guess == seen:
        line = run(Pairing(rules, seen).search(), within(SEARCH_STEPS)).moves
        return line[0] if line else moves[0]
    for move in moves:
        if rules.merit(seen, move) and Pairing(rules, rules.advance(guess, move)).has_hope():
            return move
    return DRAW if rules.can_draw(seen) and Pairing(rules, guess).has_hope() else moves[0]
