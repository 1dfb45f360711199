"""This search serves games such as Pyramid, and takes one pair at a time.

Kings go as soon as they are free, so the model leaves them out. The waste and the stock are one
fixed row, the *talon*, with a cursor between them, and a step brings its own draws. Of two states
with the same cards left, the one that has drawn less can draw its way to the other, so only it is
kept. A relaxed game, in which any card of the talon can be had at any time, rules out the hopeless.
"""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import combinations
from typing import NamedTuple, TypeAlias

from engine.cards import KING, SUIT_SIZE, Card, rank_of
from engine.clearing.play import advance, card_moves
from engine.clearing.rules import ClearingRules
from engine.clearing.solver.spread import BitSpread
from engine.moves import DISCARDS, DRAW, Area, Line, Move
from engine.piles import cards_in
from engine.position import Position
from engine.search.memo import Memo
from engine.search.stepwise import Answer, Search, Verdict

WIDTHS = (30, 300, 3000, 100_000)
"""A sweep keeps so many states after each pair. The last width bounds the memory."""
STATES_A_YIELD = 64
CARD_COST = 4
"""One card of the spread is worth so many draws, in choosing the states to keep."""
PASS = 64
"""A state's time is so much for each pass done, plus the cursor."""
_ONE_OF = [1 << 3 * rank for rank in range(SUIT_SIZE)]
"""The talon's count of each rank takes three bits of one integer."""

_Pair: TypeAlias = tuple[Card, Card]


class Node(NamedTuple):
    spread: int
    talon: int
    """Like the spread, the talon has a bit for each card that is left."""
    time: int
    counts: int
    pair: _Pair | None = None
    before: "Node | None" = None


class _Options(NamedTuple):
    """A spread offers these removals, each with the spread that is left."""

    pairs: list[tuple[_Pair, int]]
    singles: list[tuple[Card, int, int]]
    """Each free card is listed with the rank that it needs from the talon."""


class PairSearch:
    def __init__(self, rules: ClearingRules, position: Position) -> None:
        self._rules, self._position = rules, position
        self._table = BitSpread(rules, position)
        row = position.waste + position.upcard + position.stock
        self._talon = [card for card in row if rank_of(card) != KING]
        self._of_rank = [
            [index for index, card in enumerate(self._talon) if rank_of(card) == rank]
            for rank in range(SUIT_SIZE)
        ]
        self._talon_pairs = [
            (1 << a | 1 << b, (2 << b) - (1 << a), a, b)
            for (a, first), (b, second) in combinations(enumerate(self._talon), 2)
            if rules.match(first, second)
        ]
        """Each pair has its bits, the bits from its first card to its second, and their places."""
        self._options, self._hopeful = Memo(self._options_of), Memo(self._can_be_matched)
        cursor = sum(rank_of(card) != KING for card in position.waste)
        self.start = Node(
            spread=self._without_kings(self._table.start),
            talon=(1 << len(self._talon)) - 1,
            time=position.passes_done * PASS + cursor,
            counts=sum(_ONE_OF[rank_of(card)] for card in self._talon),
        )

    def has_hope(self) -> bool:
        """Tell whether the relaxed game can be won. It owes nothing to the talon's order."""
        return self._hopeful[self.start.spread, self.start.counts]

    def search(self) -> Search:
        for width in WIDTHS:
            answer = yield from self._sweep(width)
            if answer.verdict is not Verdict.UNKNOWN:
                break
        return answer

    def _sweep(self, width: int) -> Search:
        """A sweep that drops no state is complete."""
        layer, dropped = [self.start], False
        while layer:
            if won := [node for node in layer if not node.spread]:
                return Answer(Verdict.WINNABLE, self.line(min(won, key=lambda node: node.time)))
            if len(layer) > width:
                layer, dropped = nsmallest(width, layer, key=self._cost), True
            earliest: dict[tuple[int, int], Node] = {}
            for done, node in enumerate(layer, 1):
                for after in self.steps(node):
                    if after.time < earliest.setdefault(after[:2], after).time:
                        earliest[after[:2]] = after
                if not done % STATES_A_YIELD:
                    yield
            layer = list(earliest.values())
        return Answer(Verdict.UNKNOWN if dropped else Verdict.UNWINNABLE)

    def _cost(self, node: Node) -> int:
        passes, cursor = divmod(node.time, PASS)
        return CARD_COST * node.spread.bit_count() + passes * len(self._talon) + cursor

    def steps(self, node: Node) -> list[Node]:
        """List the states that one more pair leads to, leaving out the hopeless."""
        spread, talon, time, counts, _, _ = node
        cards, hopeful, cursor = self._talon, self._hopeful, time % PASS
        this_pass, end = time - cursor, self._rules.passes * PASS
        waste_top = (talon & (1 << cursor) - 1).bit_length() - 1
        steps = []

        def reach(spread: int, talon: int, time: int, counts: int, pair: _Pair) -> None:
            if time < end and hopeful[spread, counts]:
                steps.append(Node(spread, talon, time, counts, pair, node))

        pairs, singles = self._options[spread]
        for pair, after in pairs:
            reach(after, talon, time, counts, pair)
        for card, rank, after in singles:
            for at in self._of_rank[rank]:
                if talon >> at & 1:
                    then = this_pass + at + PASS * (at < waste_top)
                    reach(after, talon ^ 1 << at, then, counts - _ONE_OF[rank], (card, cards[at]))
        for both, span, a, b in self._talon_pairs:
            if talon & span == both:  # Nothing lies between them.
                then = this_pass + a + PASS * (a < waste_top)
                left = counts - _ONE_OF[rank_of(cards[a])] - _ONE_OF[rank_of(cards[b])]
                reach(spread, talon ^ both, then, left, (cards[a], cards[b]))
        return steps

    def _options_of(self, spread: int) -> _Options:
        free = {self._position.columns[slot][0]: 1 << slot for slot, _ in self._table.free(spread)}
        return _Options(
            [
                ((a, b), self._without_kings(spread ^ free[a] ^ free[b]))
                for a, b in combinations(free, 2)
                if self._rules.match(a, b)
            ],
            [
                (card, KING - 1 - rank_of(card), self._without_kings(spread ^ bit))
                for card, bit in free.items()
            ],
        )

    def _without_kings(self, spread: int) -> int:
        while kings := sum(1 << slot for slot, rank in self._table.free(spread) if rank == KING):
            spread ^= kings
        return spread

    def _can_be_matched(self, state: tuple[int, int]) -> bool:
        return not state[0] or any(map(self._hopeful.__getitem__, self._relaxed_steps(*state)))

    def _relaxed_steps(self, spread: int, counts: int) -> Iterator[tuple[int, int]]:
        pairs, singles = self._options[spread]
        for _, rank, after in singles:
            if counts & 7 * _ONE_OF[rank]:
                yield after, counts - _ONE_OF[rank]
        for _, after in pairs:
            yield after, counts

    def line(self, node: Node | None) -> Line:
        """Return the real moves, with the Kings and the draws put back."""
        plan: list[set[Card]] = []
        while node and node.pair:
            plan.insert(0, set(node.pair))
            node = node.before
        position, line = self._position, []
        while not position.won:
            line.append(self._next_move(position, plan))
            position = advance(self._rules, position, line[-1])
        return tuple(line)

    def _next_move(self, position: Position, plan: list[set[Card]]) -> Move:
        """Choose a move, and strike its pair from the plan.

        Pairs within the spread go first, so that the draws come together and fold into one press.
        """
        rules, moves = self._rules, card_moves(self._rules, position)
        kings = [move for move in moves if move.target == DISCARDS]
        if kings and kings[0].source.area is Area.COLUMN:
            return kings[0]
        for move in moves:
            pair = {cards_in(rules, position, pile)[-1] for pile in rules.lifts(move)}
            if pair in (plan if move.target.area is Area.COLUMN else plan[:1]):
                plan.remove(pair)
                return move
        return kings[-1] if kings else DRAW
