"""The miner finds puzzles among a real deal's candidate positions, and proves them."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, pairwise
from random import Random

from engine.assists import ranked_moves
from engine.building.heuristic import work_left
from engine.building.progress import arrangement, choices
from engine.building.rules import BuildingRules
from engine.deals import Deal, random_deal
from engine.games import FREECELL, KLONDIKE
from engine.grade import Grade
from engine.moves import DRAW, Area, Line
from engine.play import apply_line
from engine.position import Position
from engine.puzzles.candidates import candidate_lines
from engine.puzzles.judge import (
    DECISIONS,
    Outcome,
    Puzzle,
    face_up,
    finish,
    is_solved,
    settle,
    with_autoplay,
)
from engine.puzzles.shortest import shortest
from engine.search.stepwise import Budget, Verdict, within
from engine.stock import knows_stock

PUZZLE_GAMES = (FREECELL, KLONDIKE[3])
"""At draw 1, a Klondike that is so near its end can hardly be lost."""
FEWEST, MOST = DECISIONS[Grade.EASY][0], DECISIONS[Grade.HARD][-1]
MOST_WINNERS = 2
LONGEST_STOCK = 9
"""So few cards can be listed beside the picture."""
SETTLE_STEPS = 100
"""This caps every search of a puzzle's position, and with it the memory that mining takes."""
PROOF_STEPS = 5000
"""So many positions are explored to prove that no solution is shorter."""
NEARBY = 25
"""So many positions are looked at around each candidate."""
TAKE_BACKS_KEPT = 0.2
"""Most easy puzzles that are found open with a take-back. For variety, only this share is kept."""
BEAM_WIDTH = 12
PLAIN_MOVES = 13
"""In FreeCell, sensible play must finish within so many moves."""
GUESSED_GAMES = 30
MOST_LUCKY_WINS = 10
"""A player who moves at random may win so many of those games."""


def games_for(level: Grade) -> tuple[BuildingRules, ...]:
    """A FreeCell that is three or four decisions from its end has too much room to be lost."""
    return (KLONDIKE[3],) if level is Grade.EASY else PUZZLE_GAMES


def mine_puzzle(
    rules: BuildingRules, random: Random, budget: Budget, levels: Container[Grade] = tuple(Grade)
) -> Puzzle | None:
    """Find a proven puzzle from a fresh deal, or None if the budget ran out first."""
    while budget():
        for puzzle in puzzles_in(rules, random_deal(rules, random), random, budget):
            is_common = puzzle.level is Grade.EASY and opens_with_take_back(puzzle)
            if puzzle.level in levels and (not is_common or random.random() < TAKE_BACKS_KEPT):
                return puzzle
    return None


def opens_with_take_back(puzzle: Puzzle) -> bool:
    return puzzle.deal.solution[0].source.area is Area.FOUNDATION


def puzzles_in(
    rules: BuildingRules, deal: Deal, random: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Most deals have none. Those of one deal are much alike, so offer only one of them."""
    if rules not in PUZZLE_GAMES:
        raise ValueError(f"{rules.title} has no puzzles.")
    miner, start = _Miner(rules), deal.start(rules)
    for line in candidate_lines(rules, start, random):
        for position, prelude in miner.nearby(*miner.play(start, line)):
            if not budget():
                return
            if puzzle := miner.puzzle_at(Deal(deal.deck, prelude=prelude), position, random):
                yield puzzle


class _Miner:
    """A miner keeps what is known of one deal's positions."""

    def __init__(self, rules: BuildingRules) -> None:
        self._rules = rules
        self._verdicts: dict[Hashable, Verdict] = {}
        self._offered: set[Hashable] = set()

    def nearby(self, start: Position, prelude: Line) -> Iterator[tuple[Position, Line]]:
        """Yield the positions that safe moves lead to, while they still offer a losing move."""
        order = count()
        frontier = [(0, next(order), start, prelude)]
        for _ in range(NEARBY):
            if not frontier:
                return
            _, _, position, line = heappop(frontier)
            if (key := arrangement(self._rules, position)) in self._offered:
                continue
            self._offered.add(key)
            options = self._first_moves(position)
            alive = [option for option in options if self._verdict(option[0]) is Verdict.WINNABLE]
            if 0 < len(alive) < len(options):
                yield position, line
                if self._rules.can_draw(position):
                    alive.append(self.play(position, (DRAW,)))
                for after, moves in alive:
                    cost = work_left(self._rules, after)
                    heappush(frontier, (cost, next(order), after, line + moves))

    def puzzle_at(self, deal: Deal, position: Position, random: Random) -> Puzzle | None:
        if not knows_stock(position) or len(position.stock + position.waste) > LONGEST_STOCK:
            return None
        if _shows_a_false_run(self._rules, position):
            return None
        obvious, is_useful = ranked_moves(self._rules, face_up(position))[0]
        tapped, _ = self.play(position, (obvious,))
        if not is_useful or self._verdict(tapped) is not Verdict.UNWINNABLE:
            return None
        verdicts = [self._verdict(after) for after, _ in self._first_moves(position)]
        if Verdict.UNKNOWN in verdicts or verdicts.count(Verdict.WINNABLE) > MOST_WINNERS:
            return None
        if (found := self._short_solution(position)) is None:
            return None
        solution, decisions = found
        if decisions < FEWEST or not self._is_hard_to_guess(position, random):
            return None
        if self._rules.cells and not self._is_soon_over(position):
            return None
        unproven = Puzzle(self._rules, replace(deal, solution=solution), decisions)
        puzzle = shortest(unproven, within(PROOF_STEPS))
        if puzzle is None or puzzle.decisions < FEWEST:
            return None
        if not apply_line(self._rules, deal.start(self._rules), puzzle.deal.solution).won:
            raise AssertionError("The puzzle's solution does not win.")
        return puzzle

    def play(self, position: Position, line: Line) -> tuple[Position, Line]:
        return with_autoplay(self._rules, position, line)

    def _verdict(self, position: Position) -> Verdict:
        if (key := arrangement(self._rules, position)) not in self._verdicts:
            self._verdicts[key] = settle(self._rules, position, SETTLE_STEPS)
        return self._verdicts[key]

    def _first_moves(self, position: Position) -> list[tuple[Position, Line]]:
        """List every decision but a take-back, which can itself be undone and so never loses."""
        lines = choices(self._rules, position)
        return [self.play(position, ln) for ln in lines if ln[0].source.area is not Area.FOUNDATION]

    def _short_solution(self, start: Position) -> tuple[Line, int] | None:
        """Find a solution and its decisions by a beam search, which may miss a shorter one."""
        rules = self._rules
        beam: list[tuple[Position, Line]] = [(start, ())]
        visited = {arrangement(rules, start)}
        for decisions in range(1, MOST + 1):
            deeper = []
            for position, line in beam:
                for choice in choices(rules, position):
                    after, moves = self.play(position, choice)
                    if (key := arrangement(rules, after)) not in visited:
                        visited.add(key)
                        if is_solved(rules, after):
                            return line + moves + (finish(rules, after) or ()), decisions
                        deeper.append((after, line + moves))
            deeper.sort(key=lambda option: work_left(rules, option[0]))
            beam = deeper[:BEAM_WIDTH]
        return None

    def _is_soon_over(self, position: Position) -> bool:
        """Tell whether plain play that avoids losing moves is quick. With cells it can drag on."""
        rules, visited = self._rules, set()
        for _ in range(PLAIN_MOVES):
            visited.add(arrangement(rules, position))
            onward = (after for after, _ in self._first_moves(position))
            fresh = (after for after in onward if arrangement(rules, after) not in visited)
            best_first = sorted(fresh, key=lambda after: work_left(rules, after))
            alive = (after for after in best_first if self._verdict(after) is Verdict.WINNABLE)
            if is_solved(rules, position := next(alive, position)):
                return True
        return False

    def _is_hard_to_guess(self, start: Position, random: Random) -> bool:
        """Tell whether random moves seldom win, and meet only positions that can be settled."""
        ends = Counter(self._guess(start, random) for _ in range(GUESSED_GAMES))
        return not ends[Outcome.UNSETTLED] and ends[Outcome.SOLVED] <= MOST_LUCKY_WINS

    def _guess(self, position: Position, random: Random) -> Outcome:
        """Play a game of random moves to its end, never going back to where it has been."""
        rules, visited = self._rules, set()
        for _ in range(2 * MOST):
            visited.add(arrangement(rules, position))
            onward = (after for after, _ in self._first_moves(position))
            if not (fresh := [p for p in onward if arrangement(rules, p) not in visited]):
                break
            if is_solved(rules, position := random.choice(fresh)):
                return Outcome.SOLVED
            if (verdict := self._verdict(position)) is not Verdict.WINNABLE:
                return Outcome.UNSETTLED if verdict is Verdict.UNKNOWN else Outcome.LOST
        return Outcome.OPEN


def _shows_a_false_run(rules: BuildingRules, position: Position) -> bool:
    """Tell whether a face-down card, once shown, would seem to head a run that cannot move."""
    return any(
        upper in rules.holds[lower]
        for column, down in zip(position.columns, position.face_down, strict=True)
        for lower, upper in pairwise(column[: down + 1])
    )
