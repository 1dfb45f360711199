"""Can this position be won? The answer comes from a search that sees every card."""

from typing import Any

from engine.moves import Line
from engine.play import apply_line
from engine.position import Position
from engine.rules import Rules
from engine.solver import beam, best_first
from engine.solver.games import freecell, freecell_search, klondike, one_pass, spider
from engine.solver.games.klondike_short import ShortKlondike
from engine.solver.search import Answer, Budget, Search, Verdict, run
from engine.solver.simplify_line import simplify


def solve(rules: Rules, position: Position, budget: Budget, *, short: bool = False) -> Answer:
    """`winnable` with a checked line, `unwinnable` after a complete search, or `unknown`.

    With `short`, the rest of the budget goes on making the line shorter.
    """
    answer = run(search_for(rules, position), budget)
    if answer.verdict is not Verdict.WINNABLE:
        return answer
    line = simplify(rules, position, _checked(rules, position, answer.moves))
    line = shorten(rules, position, line, budget) if short else _checked(rules, position, line)
    return Answer(Verdict.WINNABLE, line)


def shorten(rules: Rules, position: Position, line: Line, budget: Budget) -> Line:
    """The shortest of a winning line and those that ever wider beams find within the budget."""
    if space := _space(rules, position):
        for width in space.widths:
            if moves := run(beam.sweep(space, width), budget).moves:
                line = min(line, simplify(rules, position, moves), key=len)
    return _checked(rules, position, line)


def search_for(rules: Rules, position: Position) -> Search:
    """The search that suits a game. Its line is neither simplified nor checked."""
    if klondike.handles(rules):
        return klondike.search(rules, position)
    if freecell.handles(rules):
        return freecell_search.search(position)
    space = _space(rules, position)
    if space is None:
        return best_first.search(rules, position)
    return beam.search(space) if space.complete else _with_losses_confirmed(rules, position, space)


def _with_losses_confirmed(rules: Rules, position: Position, space: beam.Space[Any]) -> Search:
    """A model that leaves moves out cannot prove a loss, so the general search checks it."""
    answer = yield from beam.search(space)
    if answer.verdict is Verdict.UNWINNABLE:
        answer = yield from best_first.search(rules, position)
    return answer


def _space(rules: Rules, position: Position) -> beam.Space[Any] | None:
    if klondike.handles(rules):
        return ShortKlondike(rules, position)
    if freecell.handles(rules):
        return freecell.FreeCell(position)
    if spider.handles(rules):
        return spider.Spider(position)
    return one_pass.OnePass(rules, position) if one_pass.handles(rules) else None


def _checked(rules: Rules, position: Position, line: Line) -> Line:
    if not apply_line(rules, position, line).won:
        raise AssertionError("The solver's line does not win.")
    return line
