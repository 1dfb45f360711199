"""Can this position be won? The answer comes from a search that sees every card."""

from engine.families import solver_for
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position
from engine.search.lines import simplify
from engine.search.stepwise import Answer, Budget, Verdict, run
from engine.variant import Variant


def solve(rules: Variant, position: Position, budget: Budget, *, short: bool = False) -> Answer:
    """Answer `winnable` with a checked line, `unwinnable` after a complete search, or `unknown`.

    With `short`, the rest of the budget goes on making the line shorter.
    """
    solver = solver_for(rules)
    answer = run(solver.search(position), budget)
    if answer.verdict is not Verdict.WINNABLE:
        return answer
    line = simplify(rules, position, checked(rules, position, answer.moves))
    if short:
        line = solver.shortened(position, line, budget)
    return Answer(Verdict.WINNABLE, checked(rules, position, line))


def checked(rules: Variant, position: Position, line: Line) -> Line:
    if not apply_line(rules, position, line).won:
        raise AssertionError("The solver's line does not win.")
    return line
