"""A winning line is shortened, by a shortcut through a stretch or by dropping needless moves."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from engine.cards import Card
from engine.legal import legal_moves
from engine.moves import CELLS, COLUMNS, DRAW, Line, Move, Pile
from engine.piles import cards_in, moved_card
from engine.play import IllegalMove, apply_line, outcomes, positions_along
from engine.position import Position
from engine.variant import Variant

DETOUR_LIMIT = 60
"""Two moves of one card are checked for being one only if they are this near."""


class Shortcut(NamedTuple):
    """A shortcut is a stretch of a won game that fewer moves would have covered."""

    after: int
    """So many moves came before the stretch."""
    position: Position
    played: Line
    better: Line
    """This leads where `played` did, perhaps by other places. It is empty if that was a circle."""

    @property
    def saving(self) -> int:
        return len(self.played) - len(self.better)


def line_through(rules: Variant, shortcut: Shortcut, played: Line) -> Line:
    """Return the whole game as it would have gone with the shortcut."""
    *_, was = positions_along(rules, shortcut.position, shortcut.played)
    *_, now = positions_along(rules, shortcut.position, shortcut.better)
    places: dict[Pile, Pile] = {}
    for piles in (COLUMNS[: len(was.columns)], CELLS[: len(was.cells)]):
        old = sorted(piles, key=lambda pile: cards_in(rules, was, pile))
        new = sorted(piles, key=lambda pile: cards_in(rules, now, pile))
        places.update(zip(old, new, strict=True))
    rest = (
        Move(places.get(source, source), places.get(target, target), size)
        for source, target, size in played[shortcut.after + len(shortcut.played) :]
    )
    return (*played[: shortcut.after], *shortcut.better, *rest)


def cards_moved(rules: Variant, start: Position, line: Line) -> Counter[Card]:
    """Count how often each card moves, alone, in a pair or at the head of a run."""
    steps = zip(positions_along(rules, start, line), line, strict=False)
    return Counter(
        cards_in(rules, position, pile)[-move.size]
        for position, move in steps
        if move != DRAW
        for pile in rules.lifts(move)
    )


def simplify(rules: Variant, start: Position, line: Line) -> Line:
    while True:
        shorter = _merge_detours(rules, start, _skip_ahead(rules, start, line))
        if len(shorter) >= len(line):
            return line
        line = shorter


def _skip_ahead(rules: Variant, position: Position, line: Line) -> Line:
    """Wherever one move reaches a later position of the line, make it."""
    reached_at = {p.layout: n for n, p in enumerate(positions_along(rules, position, line))}
    moves = []
    while not position.won:
        options = outcomes(rules, position, legal_moves(rules, position))
        move, position = max(options, key=lambda option: reached_at.get(option[1].layout, -1))
        moves.append(move)
    return tuple(moves)


def _merge_detours(rules: Variant, position: Position, line: Line) -> Line:
    """Where a card goes from A to B and later to C, try A to C, or staying put if C is A."""
    moves = list(line)
    done = 0
    while done < len(moves):
        window = moves[done : done + DETOUR_LIMIT]
        if (shorter := _without_detour(rules, position, window)) is not None:
            moves[done : done + DETOUR_LIMIT] = shorter
        else:
            position = rules.advance(position, moves[done])
            done += 1
    return tuple(moves)


def _without_detour(rules: Variant, start: Position, moves: list[Move]) -> list[Move] | None:
    out = moves[0]
    if out == DRAW:
        return None
    card, position = moved_card(rules, start, out), rules.advance(start, out)
    for end, onward in enumerate(moves[1:], 1):
        same_cards = (onward.source, onward.size) == (out.target, out.size)
        if same_cards and moved_card(rules, position, onward) == card:
            goal, between = rules.advance(position, onward).layout, moves[1:end]
            direct = [Move(out.source, onward.target, out.size)] * (out.source != onward.target)
            for attempt in (between + direct, direct + between):
                with suppress(IllegalMove):
                    if apply_line(rules, start, attempt).layout == goal:
                        return attempt + moves[end + 1 :]
            return None
        position = rules.advance(position, onward)
    return None
