"""This module searches Klondike's model, and turns its states back into real moves."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from engine.building.legal import card_moves
from engine.building.play import advance
from engine.building.rules import BuildingRules
from engine.building.solver.klondike_bound import hopeful_depths
from engine.building.solver.klondike_model import DEALT_FIELD, WON, Model
from engine.cards import Card
from engine.moves import COLUMNS, DRAW, Area, Line, Move
from engine.piles import moved_card
from engine.position import Position
from engine.search.stepwise import Answer, Search, Verdict

STATE_LIMIT = 700_000
"""This keeps a search under 300 MB."""
TURN_LENGTH = 40
FACE_DOWN_WEIGHT = 3


def handles(rules: BuildingRules) -> bool:
    return rules.game == "klondike"


def search(rules: BuildingRules, position: Position, *, with_line: bool = True) -> Search:
    """Search depth first in groups of states, which take turns so that no dead end hogs the time.

    A group's states share their `depths`: how many dealt cards each column still holds. Groups
    with fewer face-down cards and fewer turns so far go first.
    """
    model = Model(position, rules.draw)
    hopeful, successors = hopeful_depths(model), model.successors
    random = Random(0)
    parents = {model.start: model.start}
    stacks: defaultdict[int, list[int]] = defaultdict(list)
    turns: Counter[int] = Counter()
    queue: list[tuple[int, int]] = []

    def enqueue(depths: int) -> None:
        face_down = model.dealt[depths].face_down.bit_count()
        heappush(queue, (turns[depths] + FACE_DOWN_WEIGHT * face_down, depths))

    if hopeful[depths := model.start & DEALT_FIELD]:
        stacks[depths].append(model.start)
        enqueue(depths)
    while queue:
        if len(parents) > STATE_LIMIT:
            return Answer(Verdict.UNKNOWN)
        _, depths = heappop(queue)
        stack = stacks[depths]
        pick = random.randrange(len(stack))
        stack[pick], stack[-1] = stack[-1], stack[pick]
        for _ in range(TURN_LENGTH):
            if (state := stack.pop()) == WON:
                if not with_line:
                    return Answer(Verdict.WINNABLE)
                path = [WON]
                while path[-1] != model.start:
                    path.append(parents[path[-1]])
                return Answer(Verdict.WINNABLE, real_moves(rules, position, model, path[::-1]))
            for after in reversed(successors(state)):
                if after in parents:
                    continue
                if (next_depths := after & DEALT_FIELD) != depths:
                    if not hopeful[next_depths]:
                        continue
                    if not stacks[next_depths]:
                        enqueue(next_depths)
                parents[after] = state
                stacks[next_depths].append(after)
            if not stack:
                break
        turns[depths] += 1
        if stack:
            enqueue(depths)
        yield
    return Answer(Verdict.UNWINNABLE)


def real_moves(rules: BuildingRules, position: Position, model: Model, path: list[int]) -> Line:
    """Replay the path on a real table, filling in the draws and twin moves that the model skips."""
    line = []
    for before, after in pairwise(path):
        card, goes_home = model.step_between(before, after)
        done = False
        while not done:
            move, done = _next_move_for(rules, position, card, goes_home)
            line.append(move)
            position = advance(rules, position, move)
    return tuple(line)


def _next_move_for(
    rules: BuildingRules, position: Position, card: Card, goes_home: bool
) -> tuple[Move, bool]:
    """Return the card's own move and True, or a move that uncovers or draws toward it and False."""
    moves = card_moves(rules, position)
    area = Area.FOUNDATION if goes_home else Area.COLUMN
    for move in moves:
        if move.target.area is area and moved_card(rules, position, move) == card:
            return move, True
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            cover = len(column) - 1 - column.index(card)
            hops = (m for m in moves if (m.source, m.size) == (pile, cover))
            return next(m for m in hops if m.target.area is Area.COLUMN), False
    return DRAW, False
