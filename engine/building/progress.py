"""Progress, as `move_ranking` defines it, is sought by small searches and roughly measured."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from engine.building.deadlock import is_deadlocked
from engine.building.move_ranking import Effect, is_progress, stock_is_undealable
from engine.building.play import card_moves, every_stock_play
from engine.building.rules import BuildingRules
from engine.cards import UNSEEN, Cards
from engine.moves import Line, Move
from engine.piles import is_pointless
from engine.play import outcomes
from engine.position import Position
from engine.search.walks import Way, breadth_first
from engine.stock import stock_stops

STUCK_SEARCH_LIMIT = 1500
"""After so many rearrangements the search gives up, and the position is not called stuck."""


class Route(NamedTuple):
    moves: Line | None
    """This is None if no way was found."""
    exhausted: bool = False
    """Every rearrangement was tried, so there is no way."""


def is_stuck(rules: BuildingRules, position: Position) -> bool:
    """Answer True only if nothing can progress, or the stock can never be dealt.

    An unseen stock card may be the one that can progress. Once true, it stays so after any move.
    """
    if position.won or plainly_progresses(rules, position):
        return False
    if stock_is_undealable(rules, position):
        return True
    cards = position.waste + position.stock
    offered = bytes(cards[turned - 1] for turned, _ in stock_stops(rules, position))
    spare_cards = position.waste[-1:] + offered
    return is_deadlocked(rules, position, spare_cards) or shortest_route(rules, position).exhausted


def plainly_progresses(rules: BuildingRules, position: Position) -> bool:
    """Tell whether there is a way on that takes no search to find."""
    if column_order_matters(rules, position):  # Any card fills a space, and then a row is dealt.
        return not stock_is_undealable(rules, position)
    return draw_progresses(rules, position) or first_progress(rules, position) is not None


def draw_progresses(rules: BuildingRules, position: Position) -> bool:
    """Tell whether a draw is legal and shows a card that the player has not seen."""
    return rules.can_draw(position) and (not rules.redeals or UNSEEN in position.stock)


def draw_may_cost(rules: BuildingRules, position: Position) -> bool:
    """Tell whether a draw could shut out a play that rearranging the table would open."""
    if not position.waste:
        return False
    comes_round = not (position.stock and len(position.waste) % rules.draw)
    if rules.redeals and comes_round:
        return False
    return not is_deadlocked(rules, position, position.waste[-1:])


def first_progress(rules: BuildingRules, position: Position) -> Line | None:
    """Find any progress that needs no rearranging, and leaves the stock able to be dealt."""
    if stock_is_undealable(rules, position):
        return None
    for move in rules.card_moves(position):
        if (effect := Effect(rules, position, move)).is_progress and not effect.is_fatal:
            return (move,)
    return next(iter(stock_plays(rules, position)), None)


def stock_plays(rules: BuildingRules, position: Position) -> list[Line]:
    """List each play that drawing from a stock that goes round can bring up."""
    plays = every_stock_play(rules, position) if rules.redeals else ()
    return [line for _, line in plays if len(line) > 1]


def shortest_route(rules: BuildingRules, start: Position, limit: int = STUCK_SEARCH_LIMIT) -> Route:
    """Find the fewest card moves that lead to `first_progress`, and add that to them.

    The limit never cuts a depth short. So after a route's first move, the same search finds the
    rest of it, and a player who follows such routes cannot go in circles.
    """
    for depth in rearrangements(rules, start, limit):
        if not depth:
            return Route(None, exhausted=True)
        for position, route in depth:
            if rest := first_progress(rules, position):
                return Route(route + rest)
    return Route(None)


def rearrangements(
    rules: BuildingRules, start: Position, limit: int
) -> Iterator[list[Way[Position, Move]]]:
    """Yield the positions at each distance in card moves that are no progress, with the ways there.

    A last, empty list means that there are no more. Without it, the next depth passed the limit.
    """

    def onward(position: Position) -> Iterator[tuple[Move, Position]]:
        moves = distinct_moves(rules, position)
        return outcomes(rules, position, (m for m in moves if not is_progress(rules, position, m)))

    ways = islice(breadth_first(start, onward, partial(arrangement, rules)), limit + 1)
    for _, group in groupby(ways, key=lambda way: len(way.steps)):
        if (limit := limit - len(depth := list(group))) < 0:
            return
        yield depth
    yield []


def distinct_moves(rules: BuildingRules, position: Position) -> list[Move]:
    """List card moves to only the first empty column and cell, since the rest are no different."""
    moves = card_moves(rules, position, distinct=True)
    return [move for move in moves if not is_pointless(position, move)]


def useful_moves(rules: BuildingRules, position: Position) -> dict[Move, Effect]:
    effects = ((move, Effect(rules, position, move)) for move in distinct_moves(rules, position))
    return {move: effect for move, effect in effects if effect.is_progress or effect.is_tidying}


def moves_that_matter(rules: BuildingRules, position: Position) -> list[Move]:
    if column_order_matters(rules, position):
        return card_moves(rules, position)
    return distinct_moves(rules, position)


def choices(rules: BuildingRules, position: Position) -> list[Line]:
    """List each distinct decision: a card move, or draws and a play from the stock."""
    return [(move,) for move in moves_that_matter(rules, position)] + stock_plays(rules, position)


def arrangement(rules: BuildingRules, position: Position) -> Hashable:
    """Return a key that ignores the order of cells and columns, where it cannot matter."""
    columns = zip(position.face_down, position.columns, strict=True)
    return (
        tuple(columns if column_order_matters(rules, position) else sorted(columns)),
        position.foundations,
        position.waste,
        position.stock,
    )


def column_order_matters(rules: BuildingRules, position: Position) -> bool:
    """Each card of a row that is still to be dealt is bound for one column."""
    return bool(position.stock) and not rules.draw


def work_left(rules: BuildingRules, position: Position) -> int:
    """Searches steer toward less of this. The weights were tuned on FreeCell and Spider deals."""
    work = 2 * (rules.size - sum(position.foundations))
    work += 4 * (len(position.cells) - position.cells.count(b""))
    work += 6 * len(position.waste) + (4 if rules.draw else 7) * len(position.stock)
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        if column:
            work += _column_work(rules, column, face_down)
    return work


@lru_cache(maxsize=20_000)
def _column_work(rules: BuildingRules, column: Cards, face_down: int) -> int:
    work = 6 + 14 * face_down
    face_up = column[face_down:].replace(bytes([UNSEEN]), b"")
    if not face_up:
        return work
    lowest = rules.level(face_up[0])
    for upper, lower in pairwise(face_up):
        if lower not in rules.holds[upper]:
            work += 8 if rules.foundations.whole_runs else 2
        elif rules.tableau.lift and lower not in rules.carries[upper]:
            work += 4
        if rules.level(lower) > lowest and not rules.foundations.whole_runs:
            work += 3  # It must move before a card beneath it can go home.
        lowest = min(lowest, rules.level(lower))
    return work
