"""A puzzle's true length is the fewest decisions that reach Finish for me."""

from dataclasses import replace
from functools import lru_cache

from engine.building.progress import arrangement, choices
from engine.building.rules import BuildingRules
from engine.cards import Cards, suit_of
from engine.moves import Line
from engine.position import Position
from engine.puzzles.judge import Puzzle, finish, is_solved, with_autoplay
from engine.search.stepwise import Budget


def shortest(puzzle: Puzzle, budget: Budget) -> Puzzle | None:
    """Give the puzzle a solution that no other beats, or return None if the budget ends first.

    The search is breadth first, and leaves out only positions from which even an easier game
    could not beat the solution in hand.
    """
    rules, start = puzzle.rules, puzzle.deal.start(puzzle.rules)
    frontier: list[tuple[Position, Line]] = [(start, ())]
    visited = set()
    for decisions in range(1, puzzle.decisions):
        deeper = []
        for position, line in frontier:
            if not budget():
                return None
            for choice in choices(rules, position):
                after, moves = with_autoplay(rules, position, choice)
                # Autoplay leaves a borrowed card alone, so which are borrowed matters here.
                if (key := (arrangement(rules, after), after.borrowed)) in visited:
                    continue
                visited.add(key)
                if _could_clear(rules, after.columns, 0) and is_solved(rules, after):
                    solution = line + moves + (finish(rules, after) or ())
                    return Puzzle(rules, replace(puzzle.deal, solution=solution), decisions)
                left = puzzle.decisions - 1 - decisions
                if left and _could_clear(rules, tuple(sorted(after.columns)), left):
                    deeper.append((after, line + moves))
        frontier = deeper
    return puzzle


@lru_cache(maxsize=50_000)
def _could_clear(rules: BuildingRules, columns: tuple[Cards, ...], lifts: int) -> bool:
    """Tell whether so many decisions would do in an easier game, where any run can be set aside."""
    if sum(_runs_in_the_way(rules, column) for column in columns) > lifts:
        return False
    if not (columns := _without_free_cards(columns)):
        return True
    onward = (
        tuple(sorted((*columns[:slot], _beneath_run(rules, column), *columns[slot + 1 :])))
        for slot, column in enumerate(columns)
    )
    return any(_could_clear(rules, rest, lifts - 1) for rest in onward)


def _without_free_cards(columns: tuple[Cards, ...]) -> tuple[Cards, ...]:
    """Send home every card that no lower one of its suit holds back, and return what is left."""
    while columns := tuple(filter(None, columns)):
        lowest = {suit_of(card): card for card in sorted(b"".join(columns), reverse=True)}.values()
        left = tuple(column[:-1] if column[-1] in lowest else column for column in columns)
        if left == columns:
            break
        columns = left
    return columns


def _beneath_run(rules: BuildingRules, column: Cards) -> Cards:
    size = 1
    while size < len(column) and column[-size] in rules.carries[column[-size - 1]]:
        size += 1
    return column[:-size]


@lru_cache(maxsize=20_000)
def _runs_in_the_way(rules: BuildingRules, column: Cards) -> int:
    """Count the runs with a card over a lower one of its suit, since each takes a decision."""
    heads, head = set(), 0
    for depth, card in enumerate(column):
        if depth and card not in rules.carries[column[depth - 1]]:
            head = depth
        if any(suit_of(under) == suit_of(card) and under < card for under in column[:depth]):
            heads.add(head)
    return len(heads)
