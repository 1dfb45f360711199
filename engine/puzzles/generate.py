"""The miner finds puzzles among a real deal's candidate positions, and proves them."""

from collections.abc import Callable, Container, Hashable, Iterator
from functools import partial
from itertools import pairwise
from random import Random

from engine.assists import ranked_moves
from engine.building.progress import arrangement, choices, work_left
from engine.building.rules import BuildingRules
from engine.deals import Deal, random_deal
from engine.games import FREECELL, KLONDIKE
from engine.grade import Grade
from engine.moves import DRAW, Line, takes_back
from engine.position import Position
from engine.puzzles.candidates import MOST_WINNERS, candidate_lines
from engine.puzzles.judge import (
    DECISIONS,
    Outcome,
    Puzzle,
    face_up,
    is_solved,
    settle,
    with_autoplay,
)
from engine.puzzles.shortest import first_solution, shortest
from engine.search.stepwise import Budget, Verdict, within
from engine.search.walks import beam
from engine.solver.solve import checked
from engine.stock import knows_stock

PUZZLE_GAMES = (FREECELL, KLONDIKE[3])
"""At draw 1, a Klondike that is so near its end can hardly be lost."""
FEWEST, MOST = DECISIONS[Grade.EASY][0], DECISIONS[Grade.HARD][-1]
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
    return takes_back(puzzle.deal.solution[0])


def puzzles_in(
    rules: BuildingRules, deal: Deal, random: Random, budget: Budget
) -> Iterator[Puzzle]:
    """Most deals have none. Those of one deal are much alike, so offer only one of them."""
    if rules not in PUZZLE_GAMES:
        raise ValueError(f"{rules.title} has no puzzles.")
    miner, start = _Miner(rules), deal.start(rules)
    for line in candidate_lines(rules, start, random):
        for prelude, position in miner.nearby(*with_autoplay(rules, start, line)):
            if not budget():
                return
            if puzzle := miner.puzzle_at(Deal(deal.deck, prelude=prelude), position, random):
                yield puzzle


class _Miner:
    """A miner keeps what is known of one deal's positions."""

    def __init__(self, rules: BuildingRules) -> None:
        self._rules, self._key = rules, partial(arrangement, rules)
        self._work_left = partial(work_left, rules)
        self._verdicts: dict[Hashable, Verdict] = {}
        self._offered: set[Hashable] = set()

    def nearby(self, prelude: Line, start: Position) -> Iterator[tuple[Line, Position]]:
        """Yield the positions that safe moves lead to, while they still offer a losing move."""
        frontier = [(prelude, start)]
        for _ in range(NEARBY):
            if not frontier:
                return
            frontier.sort(key=lambda option: self._work_left(option[1]))
            line, position = frontier.pop(0)
            if (key := self._key(position)) in self._offered:
                continue
            self._offered.add(key)
            options = self._first_moves(position)
            alive = [option for option in options if self._is_alive(option[1])]
            if 0 < len(alive) < len(options):
                yield line, position
                if self._rules.can_draw(position):
                    alive.append(with_autoplay(self._rules, position, (DRAW,)))
                frontier += [(line + moves, after) for moves, after in alive]

    def puzzle_at(self, deal: Deal, position: Position, random: Random) -> Puzzle | None:
        rules = self._rules
        if not knows_stock(position) or len(position.stock + position.waste) > LONGEST_STOCK:
            return None
        if _shows_a_false_run(rules, position) or not self._is_a_trap(position):
            return None
        found = first_solution(rules, deal, beam(BEAM_WIDTH, MOST, self._work_left))
        if not found or found.decisions < FEWEST or not self._is_hard_to_guess(position, random):
            return None
        # With cells, plain play that avoids losing moves can drag on.
        if rules.cells and self._play_out(position, self._plain, PLAIN_MOVES) is not Outcome.SOLVED:
            return None
        puzzle = shortest(found, within(PROOF_STEPS))
        if puzzle is None or puzzle.decisions < FEWEST:
            return None
        checked(rules, deal.start(rules), puzzle.deal.solution)
        return puzzle

    def _is_a_trap(self, position: Position) -> bool:
        """Tell whether the best-looking move loses, and few others win."""
        obvious, is_useful = ranked_moves(self._rules, face_up(position))[0]
        _, tapped = with_autoplay(self._rules, position, (obvious,))
        if not is_useful or self._verdict(tapped) is not Verdict.UNWINNABLE:
            return False
        verdicts = [self._verdict(after) for _, after in self._first_moves(position)]
        return Verdict.UNKNOWN not in verdicts and verdicts.count(Verdict.WINNABLE) <= MOST_WINNERS

    def _verdict(self, position: Position) -> Verdict:
        if (key := self._key(position)) not in self._verdicts:
            self._verdicts[key] = settle(self._rules, position, SETTLE_STEPS)
        return self._verdicts[key]

    def _is_alive(self, position: Position) -> bool:
        return self._verdict(position) is Verdict.WINNABLE

    def _first_moves(self, position: Position) -> list[tuple[Line, Position]]:
        """List every decision but a take-back, which can itself be undone and so never loses."""
        lines = (line for line in choices(self._rules, position) if not takes_back(line[0]))
        return [with_autoplay(self._rules, position, line) for line in lines]

    def _plain(self, options: list[Position]) -> Position:
        return next(filter(self._is_alive, sorted(options, key=self._work_left)), options[0])

    def _is_hard_to_guess(self, start: Position, random: Random) -> bool:
        """Tell whether random moves seldom win, and meet only positions that can be settled."""
        ends = [self._play_out(start, random.choice, 2 * MOST) for _ in range(GUESSED_GAMES)]
        return Outcome.UNSETTLED not in ends and ends.count(Outcome.SOLVED) <= MOST_LUCKY_WINS

    def _play_out(
        self, position: Position, choose: Callable[[list[Position]], Position], limit: int
    ) -> Outcome:
        """Play a game of so many decisions at most, never going back to where it has been."""
        visited = set()
        for _ in range(limit):
            visited.add(self._key(position))
            onward = (after for _, after in self._first_moves(position))
            if not (fresh := [after for after in onward if self._key(after) not in visited]):
                break
            if is_solved(self._rules, position := choose(fresh)):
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
