"""Can this position be won? The answer comes from a search that sees every card."""

from engine.play import apply_line
from engine.position import Position
from engine.rules import Rules
from engine.solver import best_first, klondike
from engine.solver.polish import polish
from engine.solver.search import Answer, Budget, Verdict, run


def solve(rules: Rules, position: Position, budget: Budget, *, short: bool = False) -> Answer:
    """`winnable` with a checked line, `unwinnable` after a complete search, or `unknown`.

    With `short`, the rest of the budget goes on making the line shorter.
    """
    search = klondike.search if klondike.handles(rules) else best_first.search
    answer = run(search(rules, position), budget)
    if answer.verdict is not Verdict.WINNABLE:
        return answer
    line = polish(rules, position, answer.moves)
    if short:
        again = run(best_first.search(rules, position), budget)
        if again.moves:
            line = min(line, polish(rules, position, again.moves), key=len)
    if not apply_line(rules, position, line).won:
        raise AssertionError("The solver's line does not win.")
    return Answer(Verdict.WINNABLE, line)
