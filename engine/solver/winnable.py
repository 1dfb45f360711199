"""A deal is proven winnable, by search or by being built, and then its win is shortened to par."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import TypeAlias

from engine.deals import Deal, random_deal
from engine.families import advise, solver_for
from engine.forced import forced_line
from engine.grade import Grade
from engine.moves import Line
from engine.play import apply_line, plays_are_moves
from engine.position import Position, seen_by_player
from engine.search.known_line import KnownLine
from engine.search.lines import simplify
from engine.search.solver import Solver
from engine.search.stepwise import Budget, within
from engine.solver.grading import ANY_RATE, Band, grade, has_grade, is_in_band
from engine.solver.solve import checked, solve
from engine.variant import Variant

STEPS_A_DEAL = 4000
"""After so long on one deal, another is the better bet."""
STEPS_FOR_PAR = 1500
TAKES_THOUGHT = Band(0, 0.49)
"""A built deal that the careless player wins half of the time all but plays itself."""
_Adviser: TypeAlias = Callable[[Position], Line | None]
"""An adviser gives the moves to play next, if it has any."""


def winnable_deal(
    rules: Variant,
    random: Random,
    budget: Budget,
    level: Grade | None = None,
    band: Band = ANY_RATE,
) -> Deal | None:
    """Find a deal with its winning line, par and grade, or None if the budget runs out first.

    With a `level`, only a deal of that grade will do, which takes about three times as long.
    With a `band`, the careless player's share of wins must lie within it.
    """
    while deal := proven_deal(rules, random, budget):
        if suits(rules, deal, level, band):
            return with_par(rules, deal, budget)
    return None


def suits(rules: Variant, deal: Deal, level: Grade | None, band: Band) -> bool:
    start = deal.start(rules)
    if band != ANY_RATE and not is_in_band(rules, start, band):
        return False
    return level is None or has_grade(rules, start, level)


def with_par(rules: Variant, deal: Deal, budget: Budget) -> Deal:
    """Grade a proven deal, and shorten its winning line to par."""
    start = deal.start(rules)
    line = _best_line(solver_for(rules), start, deal.solution, budget)
    return replace(deal, solution=line, par=len(line), grade=grade(rules, start))


def fewest_plays(rules: Variant, deal: Deal, budget: Budget) -> Line:
    """Find the win that sets par in plays, for a deal that `winnable_deal` gave."""
    if plays_are_moves(rules):
        return deal.solution
    return _best_line(solver_for(rules, in_plays=True), deal.start(rules), deal.solution, budget)


def _best_line(solver: Solver, start: Position, line: Line, budget: Budget) -> Line:
    return par_line(solver, start, short_line(solver, start, line, budget), budget)


def short_line(solver: Solver, start: Position, line: Line, budget: Budget) -> Line:
    """Shorten a win. A hard deal has so few ways through that narrow beams miss them all.

    If its first line wanders, wider beams then try, and at last beams from along that line.
    """
    tries = [(0, STEPS_FOR_PAR)]
    if solver.wanders:
        tries.append((0, 6 * STEPS_FOR_PAR))
        tries += [(len(line) * tenths // 10, STEPS_FOR_PAR) for tenths in (3, 5, 7)]
    for kept, steps in tries:
        midway = apply_line(solver.rules, start, line[:kept])
        shorter = line[:kept] + solver.shortened(midway, line[kept:], within(steps, budget))
        if solver.length(shorter) < solver.length(line):
            return shorter
    return line


def proven_deal(rules: Variant, random: Random, budget: Budget) -> Deal | None:
    """Find a deal with any winning line, and no par or grade yet."""
    solver = solver_for(rules)
    while budget():
        if not rules.is_cramped:
            shuffle = random_deal(rules, random)
            if line := solve(rules, shuffle.start(rules), within(STEPS_A_DEAL, budget)).moves:
                return replace(shuffle, solution=line)
        elif (deal := solver.build_deal(random)) and suits(rules, deal, None, TAKES_THOUGHT):
            line = checked(rules, start := deal.start(rules), deal.solution)
            return replace(deal, solution=simplify(rules, start, line))
    return None


def par_line(solver: Solver, start: Position, line: Line, budget: Budget) -> Line:
    """Return the shortest of a winning line and the games won by following Hint or the coach.

    Nobody should beat par by simply taking advice. The coach follows the line that is returned,
    which Autoplay or Finish for me may cut short, so it is followed again until it gains nothing.
    """
    hint = cache(partial(_hinted, solver.rules))
    line = min([line, *_wins(solver, start, hint, line, budget)], key=solver.length)
    while True:
        coach = partial(_coached, KnownLine(solver.rules, start, line))
        if not (shorter := list(_wins(solver, start, coach, line, lambda: True))):
            return line
        line = min(shorter, key=solver.length)


def _hinted(rules: Variant, position: Position) -> Line | None:
    advice = advise(rules, seen_by_player(position))
    return advice.line if advice else None


def _coached(known: KnownLine, position: Position) -> Line | None:
    return (known.rest_from(position) or ())[:1]


def _wins(
    solver: Solver, start: Position, adviser: _Adviser, best: Line, budget: Budget
) -> Iterator[Line]:
    """Yield wins that beat `best`, with Autoplay on or off, and Finish for me at any point."""
    rules, limit = solver.rules, solver.length(best)
    for autoplays in (True, False):
        position = start
        played: Line = ()
        while solver.length(played) + solver.fewest_left(position) < limit and budget():
            rest = () if position.won else rules.finishing_line(position)
            if rest is not None and solver.length(played + rest) < limit:
                yield played + rest
            if not (moves := adviser(position)):
                break
            if autoplays:
                moves += forced_line(rules, apply_line(rules, position, moves))
            position, played = apply_line(rules, position, moves), played + moves
