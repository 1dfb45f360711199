"""Can this position be won? The answer comes from a search that sees every card."""

from engine.moves import Line
from engine.play import apply_line
from engine.position import Position
from engine.rules import Rules
from engine.solver.search import Answer, Budget, Verdict, run


def solve(rules: Rules, position: Position, budget: Budget, *, short: bool = False) -> Answer:
    """`winnable` with a checked line, `unwinnable` after a complete search, or `unknown`.

    With `short`, the rest of the budget goes on making the line shorter.
    """
    answer = run(rules.solver.search(position), budget)
    if answer.verdict is not Verdict.WINNABLE:
        return answer
    line = rules.solver.simplified(position, _checked(rules, position, answer.moves))
    line = shorten(rules, position, line, budget) if short else _checked(rules, position, line)
    return Answer(Verdict.WINNABLE, line)


def shorten(rules: Rules, position: Position, line: Line, budget: Budget) -> Line:
    """The shortest of a winning line and those that ever wider beams find within the budget."""
    solver = rules.solver
    for search in solver.shorter_searches(position):
        if moves := run(search, budget).moves:
            line = min(line, solver.simplified(position, moves), key=len)
    return _checked(rules, position, line)


def _checked(rules: Rules, position: Position, line: Line) -> Line:
    if not apply_line(rules, position, line).won:
        raise AssertionError("The solver's line does not win.")
    return line
