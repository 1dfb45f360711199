"""This model serves games such as Pyramid, and each pair is a stage.

Kings go as soon as they are free, so the model leaves them out. The waste and the stock are one
fixed row, the *talon*, with a cursor between them, and a step brings its own draws. A relaxed game,
in which any card of the talon can be had at any time, rules out the hopeless.
"""

from collections.abc import Hashable, Iterator
from itertools import combinations, pairwise
from typing import TypeAlias

from engine.cards import KING, SUIT_SIZE, Card, rank_of
from engine.clearing.rules import ClearingRules, held_places
from engine.moves import DISCARDS, DRAW, Area, Move
from engine.piles import cards_in
from engine.position import Position
from engine.search.space import Memo, Space, Steps

State: TypeAlias = tuple[int, int, int, int]
"""A state holds the spread and the talon, with a bit for each card; the time; and the counts."""
PASS = 64
"""The time is so much for each pass done, plus the cursor."""
_ONE_OF = [1 << 3 * rank for rank in range(SUIT_SIZE)]
"""The talon's count of each rank takes three bits."""

CARD_IN_DRAWS = 4
"""In the search for any win, one card of the spread is worth so many draws."""
MOVE, CARD = 10, 7
"""A short win pays these for each move, and each card left. A dearer card makes the beam greedy."""


class Pairing(Space[State]):
    widths: tuple[int, ...] = (30, 300, 3000, 100_000)
    states_a_yield = 128

    def __init__(self, rules: ClearingRules, position: Position) -> None:
        self._rules, self._position = rules, position
        self._spread = {slot: cards[0] for slot, cards in enumerate(position.columns) if cards}
        row = position.waste + position.upcard + position.stock
        self._talon = [card for card in row if rank_of(card) != KING]
        self._of_rank = [
            [index for index, card in enumerate(self._talon) if rank_of(card) == rank]
            for rank in range(SUIT_SIZE)
        ]
        self._talon_pairs = [
            (1 << a | 1 << b, (2 << b) - (1 << a), a, _ONE_OF[rank_of(one)] + _ONE_OF[rank_of(two)])
            for (a, one), (b, two) in combinations(enumerate(self._talon), 2)
            if one in rules.matches[two]
        ]
        """Each has its bits, the bits from its first card to its second, its place and counts."""
        self._options, self._hopeful = Memo(self._options_of), Memo(self._can_be_matched)
        self.start = (
            self._without_kings(held_places(position)),
            (1 << len(self._talon)) - 1,
            position.passes_done * PASS + sum(rank_of(card) != KING for card in position.waste),
            sum(_ONE_OF[rank_of(card)] for card in self._talon),
        )

    def has_hope(self) -> bool:
        """Tell whether the relaxed game can be won. It owes nothing to the talon's order."""
        spread, _, _, counts = self.start
        return self._hopeful[spread, counts]

    def is_won(self, state: State) -> bool:
        return not state[0]

    def key(self, state: State) -> Hashable:
        """Of two states with the same cards, the earlier is cheaper and can draw to the other."""
        return state[:2]

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        skipped = PASS - len(self._talon) - 1
        return [
            (CARD_IN_DRAWS * after[0].bit_count() + after[2] - after[2] // PASS * skipped, after)
            for after in self._neighbours(state)
        ]

    def _neighbours(self, state: State) -> list[State]:
        """List the states that one more pair leads to, leaving out the hopeless."""
        spread, talon, time, counts = state
        this_pass, end = time - time % PASS, self._rules.passes * PASS
        waste_top = (talon & (1 << time % PASS) - 1).bit_length() - 1
        pairs, singles = self._options[spread]
        states = [(after, talon, time, counts) for after in pairs]
        for rank, after in singles:
            for at in self._of_rank[rank]:
                if talon >> at & 1:
                    then = this_pass + at + PASS * (at < waste_top)
                    states.append((after, talon ^ 1 << at, then, counts - _ONE_OF[rank]))
        for both, span, at, taken in self._talon_pairs:
            if talon & span == both:  # Nothing lies between them.
                then = this_pass + at + PASS * (at < waste_top)
                states.append((spread, talon ^ both, then, counts - taken))
        return [after for after in states if after[2] < end and self._hopeful[after[0], after[3]]]

    def _options_of(self, spread: int) -> tuple[list[int], list[tuple[int, int]]]:
        """List what each pair in the spread leaves, and each card with the rank that it needs."""
        free = {self._spread[slot]: 1 << slot for slot in self._rules.free_places(spread)}
        pairs = (free[a] | free[b] for a, b in combinations(free, 2) if a in self._rules.matches[b])
        return [self._without_kings(spread ^ both) for both in pairs], [
            (KING - 1 - rank_of(card), self._without_kings(spread ^ free[card])) for card in free
        ]

    def _without_kings(self, spread: int) -> int:
        for slot in self._rules.free_places(spread):
            if rank_of(self._spread[slot]) == KING:
                return self._without_kings(spread ^ 1 << slot)
        return spread

    def _can_be_matched(self, state: tuple[int, int]) -> bool:
        spread, counts = state
        pairs, singles = self._options[spread]
        for rank, after in singles:
            if counts & 7 * _ONE_OF[rank] and self._hopeful[after, counts - _ONE_OF[rank]]:
                return True
        return not spread or any(self._hopeful[after, counts] for after in pairs)

    def line(self, path: list[State]) -> Iterator[Move]:
        """Put the Kings and the draws back."""
        plan = [self._cards(one) - self._cards(other) for one, other in pairwise(path) if one[0]]
        position = self._position
        while not position.won:
            yield (move := self._next_move(position, plan))
            position = self._rules.advance(position, move)

    def _cards(self, state: State) -> set[Card]:
        spread, talon, _, _ = state
        cards = {card for slot, card in self._spread.items() if spread >> slot & 1}
        cards |= {card for at, card in enumerate(self._talon) if talon >> at & 1}
        return {card for card in cards if rank_of(card) != KING}

    def _next_move(self, position: Position, plan: list[set[Card]]) -> Move:
        """Choose a move, and strike its pair from the plan.

        Pairs within the spread go first, so that the draws come together and fold into one press.
        """
        rules, moves = self._rules, self._rules.card_moves(position)
        kings = [move for move in moves if move.target == DISCARDS]
        if kings and kings[0].source.area is Area.COLUMN:
            return kings[0]
        for move in moves:
            pair = {cards_in(rules, position, pile)[-1] for pile in rules.lifts(move)}
            if pair in (plan if move.target.area is Area.COLUMN else plan[:1]):
                plan.remove(pair)
                return move
        return kings[-1] if kings else DRAW


class ShortPairing(Pairing):
    """This beam pays for every draw, to find a short win and not just any.

    A win with more pairs may take fewer draws. So once a spread is clear, its talon goes for
    nothing, two cards a stage, and all the wins meet in the last stage.
    """

    widths = (30, 300, 2000)

    def is_won(self, state: State) -> bool:
        return not (state[0] or state[1])

    def key(self, state: State) -> Hashable:
        return *state[:2], state[2] // PASS, _in_waste(state)

    def next_stage(self, state: State, cost: int) -> Steps[State]:
        spread, talon, _, _ = state
        if not spread:
            return [(cost, (0, (1 << talon.bit_count()) - 1 >> 2, 0, 0))]
        cost += MOVE - CARD * spread.bit_count()
        return [
            (cost + MOVE * _draws_between(state, after) + CARD * after[0].bit_count(), after)
            for after in self._neighbours(state)
        ]


def _in_waste(state: State) -> int:
    _, talon, time, _ = state
    return (talon & (1 << time % PASS) - 1).bit_count()


def _draws_between(before: State, after: State) -> int:
    """Count the draws that a step takes, and the turning of the waste if it takes that too."""
    # Of two cards from the talon, the first was in the waste. Any other goes from the stock.
    drawn_to = _in_waste(after) + (before[0] == after[0])
    if after[2] // PASS > before[2] // PASS:
        drawn_to += before[1].bit_count() + 1
    return max(0, drawn_to - _in_waste(before))
