"""Hint for clearing games uses the seen cards alone. No move can be undone, so none circles."""

from engine.advice import Advice, Why
from engine.cards import UNSEEN
from engine.clearing.assists import is_stuck, merit
from engine.clearing.play import advance, can_draw, card_moves, uncovered_by
from engine.clearing.rules import ClearingRules
from engine.clearing.solver.pairs import PairSearch
from engine.moves import DRAW, Move
from engine.position import Position, Seen, seen_by_player
from engine.search.stepwise import run, within

SEARCH_STEPS = 400
"""The budget counts steps, not time, so the same table gets the same hint."""
TURNED_WORTH, FREE_WORTH = 0.7, 0.3
"""A card turned up and a rank on offer are worth so much, where a card cleared is worth 1."""


def advise(rules: ClearingRules, seen: Seen) -> Advice | None:
    seen = seen_by_player(seen)  # The searches turn cards, and must find nothing under them.
    if seen.won or is_stuck(rules, seen):
        return None
    moves = sorted(card_moves(rules, seen), key=lambda move: -merit(rules, seen, move))
    if not moves:
        return Advice((DRAW,), Why.DRAW)
    move = (_best_pair if rules.in_pairs else _start_of_best_run)(rules, seen, moves)
    return Advice((move,), _reason(rules, seen, move))


def _reason(rules: ClearingRules, seen: Position, move: Move) -> Why:
    if move == DRAW:
        return Why.NEEDED
    if uncovered_by(rules, seen, *rules.lifts(move)):
        return Why.FREES
    runs_on = not rules.in_pairs and card_moves(rules, advance(rules, seen, move))
    return Why.STARTS_RUN if runs_on else Why.CLEARS


def _start_of_best_run(rules: ClearingRules, seen: Position, moves: list[Move]) -> Move:
    worths: dict[object, float] = {}

    def best_from(position: Position) -> float:
        if (key := (position.columns, position.waste[-1])) not in worths:
            onward = (advance(rules, position, move) for move in card_moves(rules, position))
            worths[key] = max(map(best_from, onward), default=0) or _worth(rules, position)
        return worths[key]

    return max(moves, key=lambda move: best_from(advance(rules, seen, move)))


def _worth(rules: ClearingRules, position: Position) -> float:
    free = {position.columns[pile.slot][0] for pile in rules.open_piles(position)}
    turned = position.face_down.count(0) - position.cards_home
    return position.cards_home * (1 + TURNED_WORTH) + turned * TURNED_WORTH + FREE_WORTH * len(free)


def _best_pair(rules: ClearingRules, seen: Position, moves: list[Move]) -> Move:
    """Follow the solver once every card has been seen. Until then, strand no card."""
    guess = _with_unseen_guessed(rules, seen)
    if guess == seen:
        line = run(PairSearch(rules, seen).search(), within(SEARCH_STEPS)).moves
        return line[0] if line else moves[0]
    for move in moves:
        if merit(rules, seen, move) and PairSearch(rules, advance(rules, guess, move)).has_hope():
            return move
    return DRAW if can_draw(rules, seen) and PairSearch(rules, guess).has_hope() else moves[0]


def _with_unseen_guessed(rules: ClearingRules, seen: Position) -> Position:
    """Put the cards that have not shown in the unseen places, in the order of the pack."""
    shown = b"".join((*seen.columns, seen.stock, seen.upcard, seen.waste, seen.discards))
    missing = (card for card in rules.pack if card not in shown)

    def filled(cards: bytes) -> bytes:
        return bytes(next(missing) if card == UNSEEN else card for card in cards)

    return seen._replace(columns=tuple(map(filled, seen.columns)), stock=filled(seen.stock))
