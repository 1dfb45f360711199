"""A puzzle's true length is the fewest decisions that reach Finish for me."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from engine.building.progress import arrangement
from engine.building.rules import BuildingRules
from engine.cards import Cards, suit_of
from engine.deals import Deal
from engine.moves import Line
from engine.position import Position
from engine.puzzles.judge import Puzzle, decisions_from, finish, is_solved
from engine.search.stepwise import Budget
from engine.search.walks import Keep, Way, breadth_first


def shortest(puzzle: Puzzle, budget: Budget) -> Puzzle | None:
    """Give the puzzle a solution that no other beats, or return None if the budget ends first.

    The search leaves out only positions from which even an easier game could not beat the
    solution in hand.
    """

    def hopeful(ways: list[Way[Position, Line]]) -> Iterator[Way[Position, Line]]:
        for way in ways:
            columns, left = tuple(sorted(way.end.columns)), puzzle.decisions - 1 - len(way.steps)
            if left and _could_clear(puzzle.rules, columns, left) and budget():
                yield way

    return first_solution(puzzle.rules, puzzle.deal, hopeful) or (puzzle if budget() else None)


def first_solution(rules: BuildingRules, deal: Deal, keep: Keep[Position, Line]) -> Puzzle | None:
    """Search a decision at a time, going on from the ways that `keep` picks."""

    def key(position: Position) -> Hashable:
        """Autoplay leaves a borrowed card alone, so which are borrowed matters here."""
        return arrangement(rules, position), position.borrowed

    for end, steps in breadth_first(deal.start(rules), partial(decisions_from, rules), key, keep):
        if _could_clear(rules, end.columns, 0) and is_solved(rules, end):
            solution = sum(steps, ()) + (finish(rules, end) or ())
            return Puzzle(rules, replace(deal, solution=solution), len(steps))
    return None


@lru_cache(maxsize=50_000)
def _could_clear(rules: BuildingRules, columns: tuple[Cards, ...], lifts: int) -> bool:
    """Tell whether so many decisions would do in an easier game, where any run can be set aside."""
    if sum(_runs_in_the_way(rules, column) for column in columns) > lifts:
        return False
    if not (columns := _without_free_cards(columns)):
        return True
    onward = (
        tuple(sorted((*columns[:slot], column[: -rules.run_length(column)], *columns[slot + 1 :])))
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
