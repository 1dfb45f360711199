"""This beam over the model in `pairs` pays for every draw, to find a short win and not just any."""

from heapq import nsmallest
from typing import NamedTuple

from engine.clearing.solver.pairs import PASS, STATES_A_YIELD, Node, PairSearch
from engine.moves import Line
from engine.search.stepwise import Answer, Search, Verdict

WIDTHS = (30, 300, 2000)
CARD_COST = 0.7
"""Each card of the spread is expected to take this many moves. More makes the beam greedy."""


class _State(NamedTuple):
    draws: int
    node: Node


def sweep(model: PairSearch, width: int) -> Search:
    """Every state of a layer has removed as many pairs, so they compete on draws and cards left."""
    layer, pairs = [_State(0, model.start)], 0
    best: Line = ()
    while layer:
        following: dict[tuple[int, ...], _State] = {}
        for done, (draws, node) in enumerate(nsmallest(width, layer, key=_cost), 1):
            if best and pairs + draws + node.spread.bit_count() / 2 >= len(best):
                continue
            if not node.spread:
                line = model.line(node)
                best = min(best or line, line, key=len)
                continue
            for after in model.steps(node):
                key = after.spread, after.talon, after.time // PASS, _in_waste(after)
                state = _State(draws + _draws_between(node, after), after)
                if state.draws < following.setdefault(key, state).draws:
                    following[key] = state
            if not done % STATES_A_YIELD:
                yield
        layer, pairs = list(following.values()), pairs + 1
    return Answer(Verdict.WINNABLE, best) if best else Answer(Verdict.UNKNOWN)


def _cost(state: _State) -> float:
    return state.draws + CARD_COST * state.node.spread.bit_count()


def _in_waste(node: Node) -> int:
    return (node.talon & (1 << node.time % PASS) - 1).bit_count()


def _draws_between(before: Node, after: Node) -> int:
    """Count the draws that a step takes, and the turning of the waste if it takes that too."""
    # Of two cards from the talon, the first was in the waste. Any other goes from the stock.
    drawn_to = _in_waste(after) + (before.spread == after.spread)
    if after.time // PASS > before.time // PASS:
        drawn_to += before.talon.bit_count() + 1
    return max(0, drawn_to - _in_waste(before))
