"""A winning line is cleared of the moves that it does not need."""

from engine.legal import legal_moves
from engine.moves import DRAW, Line, Move
from engine.piles import moved_card
from engine.play import IllegalMove, apply_line, outcomes, positions_along
from engine.position import Position
from engine.variant import Variant

DETOUR_LIMIT = 60
"""Two moves of one card are checked for being one only if they are this near."""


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
                if _reaches(rules, start, attempt, goal):
                    return attempt + moves[end + 1 :]
            return None
        position = rules.advance(position, onward)
    return None


def _reaches(rules: Variant, start: Position, moves: list[Move], goal: object) -> bool:
    try:
        return apply_line(rules, start, moves).layout == goal
    except IllegalMove:
        return False
